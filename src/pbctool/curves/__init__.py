"""Elliptic curves. `pbctool.EllipticCurve` builds one; the other names are for annotations."""

from ._security import Security
from ._weierstrass import EllipticCurve, Point

__all__ = ["EllipticCurve", "Point", "Security"]
