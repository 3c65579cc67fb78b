"""What `pbctool.curve` returns. The classes are for annotations and `isinstance`."""

from ._curve import PairingCurve
from ._elements import GroupElement, GroupPoint, TargetElement
from ._group import Group
from ._messages import Message, kdf, message_bytes
from ._point_group import PointGroup
from ._scalars import ScalarField
from ._target_group import TargetGroup

__all__ = [
    "Group",
    "GroupElement",
    "GroupPoint",
    "Message",
    "PairingCurve",
    "PointGroup",
    "ScalarField",
    "TargetElement",
    "TargetGroup",
    "kdf",
    "message_bytes",
]
