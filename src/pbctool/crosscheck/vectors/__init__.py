"""Test vectors: make them, write them as JSON, C or PARI/GP, and check what others fill in."""

from ._checking import check
from ._operation import Case
from ._reading import load
from ._report import Mismatch, Report
from ._schema import schema
from ._table import operations
from ._vectors import Vectors, make

__all__ = ["Case", "Mismatch", "Report", "Vectors", "check", "load", "make", "operations", "schema"]
