"""The laboratory: lenses that count, trace and prove, and every variant of each algorithm."""

from importlib import import_module as _import_module
from typing import Any as _Any

from ._count import count
from ._prove import prove
from ._prove_all import prove_all

__all__ = ["count", "prove", "prove_all"]


def __getattr__(name: str) -> _Any:
    """The variants are imported on first use."""
    if name in ("native_variants", "variants"):
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
