"""The choice between the native and the reference backend."""

from __future__ import annotations

import warnings
from functools import cache, lru_cache

from ._checks import one_of
from ._native import _library
from ._native._backend import NativeBackend
from ._native._field import native_field
from .curves._parameters import Parameters
from .fields import Field
from .groups import PairingCurve
from .groups._reference import ReferenceBackend

_MEND = "install a C compiler (gcc or clang) and the Python headers, then reinstall pbctool"


@cache
def _warn_once() -> None:
    warnings.warn(
        f"pbctool's C extension is missing ({_library.load_error}), so only the slow reference "
        f"backend is there. To mend that, {_MEND}.",
        RuntimeWarning,
        stacklevel=5,
    )


def _features(backend: str | None) -> tuple[int | None, bool]:
    """The kernels that C may use (None for the reference), and whether C is demanded."""
    name = backend if backend is None else one_of(backend, ("native", "reference"), "backend")
    if name == "reference":
        return None, False
    if _library.lib is not None:
        return _library.features(), name == "native"
    if name:
        raise ImportError(f"pbctool's C extension is missing ({_library.load_error}): {_MEND}")
    _warn_once()
    return None, False


def open_field(reference: Field, backend: str | None) -> Field:
    features, demanded = _features(backend)
    native = None if features is None else native_field(reference, features)
    if native is None and demanded:
        raise ValueError(f"{reference!r} is outside the sizes that the native backend handles")
    return native or reference


def open_curve(parameters: Parameters, backend: str | None) -> PairingCurve:
    features, demanded = _features(backend)
    E = _curve(parameters, parameters.name, features)
    if demanded and E.backend != "native":
        raise ValueError(f"{E.name} is outside the sizes that the native backend handles")
    return E


@lru_cache(maxsize=64)
def _curve(parameters: Parameters, name: str, features: int | None) -> PairingCurve:
    """`name` is only part of the cache's key: equal parameters may differ in it."""
    native = None if features is None else NativeBackend.open(parameters, features)
    return PairingCurve(native or ReferenceBackend(parameters))
