"""Check another implementation: test vectors, live runs, and why its pairing differs."""

from importlib import import_module as _import_module
from typing import Any as _Any

from .._layout import Layout

__all__ = ["Layout"]


def __getattr__(name: str) -> _Any:
    if name in ("live", "vectors"):
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
