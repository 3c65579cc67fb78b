"""The algorithms that the fast path passed over, in C, where their point is their timing.

`FieldVariant` and `CurveVariant` run one by name on ordinary elements and points.
"""

from ._curve import CurveVariant
from ._field import FieldVariant
from ._scalars import METHODS

__all__ = ["METHODS", "CurveVariant", "FieldVariant"]
