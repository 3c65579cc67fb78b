"""How another implementation stores elements. `pbctool.crosscheck` exports `Layout`."""

from ._layout import Layout

__all__ = ["Layout"]
