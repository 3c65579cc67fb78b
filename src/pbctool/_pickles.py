"""Pickling. A pickle holds only plain values and one call of `restore`, so that it outlives the
layout of the classes. The name and arguments of `restore` are a stored format."""

from __future__ import annotations

import copyreg
from dataclasses import astuple
from typing import Any

from ._backends import open_curve, open_field
from ._native._field import NativeField
from .curves import EllipticCurve, Point
from .curves._parameters import Parameters
from .fields import Field, FieldElement
from .fields._binary import BinaryField
from .fields._construction import trusted_field
from .fields._extension import ExtensionField
from .fields._prime import PrimeField
from .fields._ternary import TernaryField
from .groups import Group, GroupPoint, PairingCurve, PointGroup, TargetElement, TargetGroup
from .groups._scalars import ScalarField, SecretScalar, scalar_field

_VERSION = 1


def _state(x: Any) -> tuple[Any, ...]:
    if isinstance(x, ScalarField):
        return "scalars", x.order
    if isinstance(x, Field):
        if x._base:
            return "extension", x._base, x._modulus, x._name
        return "field", x.characteristic, x._modulus, x._name, x.backend
    if isinstance(x, PairingCurve):
        return "curve", astuple(x._parameters), x.backend
    if isinstance(x, Group):
        return "group", x._owner, x._label, x._is_ambient
    if isinstance(x, EllipticCurve):
        return "weierstrass", x.field, x.coefficients
    if isinstance(x, Point):
        return "point", x.curve, x._xy
    if isinstance(x, SecretScalar):
        return "secret", x.field, int(x)
    if isinstance(x, FieldElement):
        return "element", x.field, x.to_ints()
    return "precomputed" if x._tables else "element", x.group, x.to_ints()


def _where_possible(backend: str) -> str | None:
    """The loading process may lack the C extension."""
    return None if backend == "native" else backend


def restore(version: int, *state: Any) -> Any:
    match state if version == 1 else None:
        case ("scalars", r):
            return scalar_field(r)
        case ("extension", base, modulus, name):
            return base._extend(modulus, name)
        case ("field", p, modulus, name, backend):
            return open_field(trusted_field(p, modulus, name), _where_possible(backend))
        case ("curve", parameters, backend):
            return open_curve(Parameters(*parameters), _where_possible(backend))
        case ("group", E, label, is_ambient):
            return getattr(E, label).ambient if is_ambient else getattr(E, label)
        case ("weierstrass", field, coefficients):
            return EllipticCurve(field, coefficients)
        case ("point", curve, xy):
            return curve(*xy) if xy else curve.identity
        case ("secret", Zr, n):
            return Zr.secret(n)
        case ("element", home, ints):
            return home.from_ints(ints)
        case ("precomputed", group, ints):
            return group._owner.precompute(group.from_ints(ints))
    raise ValueError(f"this pickle (version {version}) needs a newer release of pbctool")


def register() -> None:
    fields = PrimeField, BinaryField, TernaryField, ExtensionField, NativeField, ScalarField
    groups = PairingCurve, PointGroup, TargetGroup, GroupPoint, TargetElement
    for cls in (*fields, FieldElement, SecretScalar, EllipticCurve, Point, *groups):
        copyreg.pickle(cls, lambda x: (restore, (_VERSION, *_state(x))))
