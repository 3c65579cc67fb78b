"""The `pbctool` command. Each module of `_commands` adds one subcommand."""

from ._main import main

__all__ = ["main"]
