"""What `pbctool.curve` returns. These names are for annotations and `isinstance`."""

from ._curve import PairingCurve
from ._elements import GroupElement, GroupPoint, TargetElement
from ._group import Group
from ._point_group import PointGroup
from ._scalars import ScalarField
from ._target_group import TargetGroup

__all__ = [
    "Group",
    "GroupElement",
    "GroupPoint",
    "PairingCurve",
    "PointGroup",
    "ScalarField",
    "TargetElement",
    "TargetGroup",
]
