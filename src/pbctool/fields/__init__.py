"""Finite fields. Build them with `pbctool.GF`; these names are for annotations."""

from ._element import FieldElement
from ._field import Field

__all__ = ["Field", "FieldElement"]
