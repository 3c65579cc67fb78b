"""One module for each subcommand. Its `add_to(commands)` adds a parser that sets `run`."""
