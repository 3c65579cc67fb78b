"""Drive another implementation, in any language, over JSON lines, and compare its results."""

from ._session import assert_agrees, run

__all__ = ["assert_agrees", "run"]
