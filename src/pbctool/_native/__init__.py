"""The C fast path. Nothing outside this package touches cffi."""
