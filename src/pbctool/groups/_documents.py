"""`E.dumps` and `E.loads`: nested values and elements as versioned JSON."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from .._checks import MAX_NESTING, shorten
from .._json import read_document
from ..fields import Field, FieldElement
from ._elements import GroupElement
from ._group import Group

if TYPE_CHECKING:
    from ._curve import PairingCurve

_FORMAT, _VERSION = "pbctool-data", 1
_PLAIN_INT_BITS = 53  # what every JSON reader keeps exactly


def _fingerprint(E: PairingCurve) -> str:
    """Covers all that makes two curves equal."""
    P = E._model.parameters
    numbers = [P.p, *P.modulus, P.a, P.b, P.r, P.trace, *sum(P.tower, ()), *P.g1, *P.g2]
    return sha256(",".join([P.family, P.twist or "", *map(hex, numbers)]).encode()).hexdigest()[:32]


def _containers(E: PairingCurve) -> dict[str, Field | Group[Any]]:
    groups: dict[str, Group[Any]] = {"G1": E.G1, "G2": E.G2, "GT": E.GT}
    return {
        "Zr": E.Zr,
        **groups,
        **{f"{label}.ambient": group.ambient for label, group in groups.items()},
        **{f"Fq{K._rank}": K for K in E.extension_field._levels},
    }


def _check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ValueError(f"the data nests more than {MAX_NESTING} deep, or contains itself")


def dumps(E: PairingCurve, obj: Any) -> str:
    tags = {home: tag for tag, home in reversed(_containers(E).items())}

    def encode(x: Any, depth: int) -> Any:
        _check_depth(depth)
        if x is None or isinstance(x, (str, bool)):
            return x
        if isinstance(x, int):
            return int(x) if x.bit_length() <= _PLAIN_INT_BITS else {"int": hex(x)}
        if isinstance(x, (bytes, bytearray, memoryview)):
            return {"bytes": x.hex()}
        if isinstance(x, (list, tuple)):
            items = [encode(item, depth + 1) for item in x]
            return items if isinstance(x, list) else {"tuple": items}
        if isinstance(x, dict):
            return {"dict": [[encode(part, depth + 1) for part in item] for item in x.items()]}
        if not isinstance(x, (FieldElement, GroupElement)):
            raise TypeError(f"cannot store a value of type {type(x).__name__}")
        home = x.field if isinstance(x, FieldElement) else x.group
        if home not in tags:
            raise TypeError(f"mixed curves: {home!r} does not belong to {E.name}")
        return {tags[home]: bytes(x).hex()}

    header = {"format": _FORMAT, "version": _VERSION, "curve": E.name}
    return json.dumps({**header, "fingerprint": _fingerprint(E), "data": encode(obj, 0)})


def loads(E: PairingCurve, data: str | bytes) -> Any:
    if not isinstance(data, (str, bytes, bytearray)):
        raise TypeError(f"expected the text or bytes that dumps gave, not {type(data).__name__}")
    document, containers = read_document(data, _FORMAT, _VERSION), _containers(E)
    if "data" not in document:
        raise ValueError("the key 'data' is missing")
    if str(document.get("fingerprint")).strip().lower() != _fingerprint(E):
        written_for = shorten(str(document.get("curve")))
        raise ValueError(f"the data is for another curve ({written_for}) than this {E.name}")

    def decode(x: Any, depth: int) -> Any:
        _check_depth(depth)
        if x is None or isinstance(x, (str, int)):
            return x
        if isinstance(x, list):
            return [decode(item, depth + 1) for item in x]
        match list(x.items()) if isinstance(x, dict) else None:
            case [("tuple", list(items))]:
                return tuple(decode(items, depth))
            case [("dict", list(items))] if all(type(i) is list and len(i) == 2 for i in items):
                try:
                    return dict(decode(item, depth) for item in items)
                except TypeError as error:
                    raise ValueError(f"a stored dict has a bad key: {error}") from None
            case [("int", str(text))]:
                return int(text, 16)
            case [("bytes", str(text))]:
                return bytes.fromhex(text)
            case [(tag, str(text))] if tag in containers:
                return containers[tag].from_bytes(bytes.fromhex(text))
        raise ValueError(f"cannot read the stored value {shorten(str(x))}")

    return decode(document["data"], 0)
