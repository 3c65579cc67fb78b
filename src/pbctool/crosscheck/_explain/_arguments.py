"""Reads the curves, layouts, points and values that `pbctool explain` is given as text."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..._backends import open_curve, open_field
from ..._json import read_document
from ..._layout import Layout
from ...curves._derivation import Description, derive
from ...fields._construction import checked_field
from ...groups import GroupPoint, PairingCurve, PointGroup
from .._conventions._forms import MAX_SIZE
from .._conventions._readings import as_text, readings
from .._foreign._formats import decode
from ._explanation import FORMAT, VERSION


def content(argument: str) -> str | bytes:
    """The argument itself, or what the file that it names holds."""
    if argument == "-":
        return sys.stdin.buffer.read(MAX_SIZE + 1)
    if not argument.startswith("@"):
        if os.path.isfile(argument) and not re.fullmatch(r"\w+", argument):
            raise ValueError(f"to read the file {argument}, write @{argument}")
        return argument
    with Path(argument[1:]).expanduser().open("rb") as file:
        return file.read(MAX_SIZE + 1)


def over_modulus(E: PairingCurve, modulus: str) -> PairingCurve:
    """The same curve equation, over another polynomial basis of its field."""
    given = E._parameters
    if given.p > 3:
        raise ValueError(f"--modulus is for characteristic 2 and 3, not for {E.name}")
    F = checked_field(given.p, 1, modulus)
    if F.degree != given.m:
        raise ValueError(f"--modulus has degree {F.degree}, but {E.name} needs {given.m}")
    if E.field == F:
        return E
    wanted = Description(E.family, p=given.p, modulus=modulus, b=given.b, r=E.r)
    return open_curve(replace(derive(wanted, lambda K: open_field(K, None)), name=E.name), None)


def layout(argument: str) -> Layout:
    """From its options, or from the whole output of `pbctool explain --json`."""
    data = content(argument)
    try:
        text = (data if isinstance(data, str) else as_text(data)).lstrip("\ufeff")
        options = json.loads(text)
        if isinstance(options, dict) and "format" in options:
            options = read_document(text, FORMAT, VERSION).get("layout")
        return Layout.from_dict(options)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"--layout: {error}") from None


def point(G: PointGroup, argument: str, stated: Layout | None, option: str) -> GroupPoint:
    """Every way to read it is tried, and they must not give different points."""
    if multiple := re.fullmatch(
        r"(-?)(0x[0-9a-f]+|[0-9]{1,4000})? ?\*? ?g", argument.strip().lower()
    ):
        sign, digits = multiple[1], multiple[2] or "1"
        return int(sign + digits, 16 if "x" in digits else 10) * G.generator
    found: set[GroupPoint] = set()
    for read in _point_readers(G, content(argument), stated):
        with suppress(ValueError):
            found.add(read())
    if len(found) > 1:
        raise ValueError(f"{option} can be read as several points: give its x and y, each as 0x...")
    if not found:
        raise ValueError(
            f"{option} is not a point of {G!r}: give a multiple of the generator such as 5G, the "
            "coordinates, or an encoding (ours, PBC's, Charm's, mcl's, an EIP's or --layout's)"
        )
    return found.pop()


def _point_readers(
    G: PointGroup, value: str | bytes, stated: Layout | None
) -> Iterator[Callable[[], GroupPoint]]:
    yield from (partial(decode, G, value, format) for format in ("pbc-text", "charm"))
    layouts = [*filter(None, [stated]), Layout(), Layout(compressed=True)]
    for _, data in readings(value, G._field):
        if isinstance(data, bytes):
            yield from (partial(each.decode, G, data) for each in layouts)
            yield from (
                partial(decode, G, data, f) for f in ("pbc", "pbc-compressed", "mcl", "eip")
            )
        else:
            yield from (partial(each.from_words, G, data) for each in layouts)
