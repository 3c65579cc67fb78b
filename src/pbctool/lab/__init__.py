"""The laboratory: lenses that count, trace and prove, and every variant of each algorithm."""

from importlib import import_module as _import_module
from typing import Any as _Any

from ._count import count

__all__ = ["count"]


def __getattr__(name: str) -> _Any:
    """The variants are imported on first use."""
    if name in ("native_variants", "variants"):
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
