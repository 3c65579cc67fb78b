"""The operations on F_q, on the field of G2's coordinates, and on F_q^k."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator

from ...fields import FieldElement
from ...groups import PairingCurve
from ._operation import Draw, Edges, Operation
from ._values import field_of


def field_operations(E: PairingCurve, T: str) -> Iterator[Operation]:
    F = field_of(E, T)
    zero, one, top, p = F.zero, F.one, F.from_int(F.order - 1), F.characteristic

    def singles(draw: Draw) -> Edges:
        return [("zero", zero), ("one", one), ("largest coefficients", top)]

    def pairs(draw: Draw) -> Edges:
        a = draw(T)
        yield from [("b = 0", a, zero), ("b = 1", a, one), ("b = a", a, a), ("b = -a", a, -a)]
        yield from [("a = 0", zero, a), ("largest coefficients", top, top)]

    def powers(draw: Draw) -> Edges:
        a = draw(T)
        return [("k = 0", a, 0), ("k = 1", a, 1), ("a = 0", zero, 5), ("k = 2^64", a, 2**64)]

    def roots(draw: Draw) -> Edges:
        yield from [("zero", zero), ("one", one), ("minus one", -one)]
        if p > 2:
            while (a := draw(T)).is_square():
                pass
            yield "not a square", a

    def encodings(draw: Draw) -> Edges:
        data, size = bytes(draw(T)), F._coefficient_size
        yield from [(label, bytes(a)) for label, a in singles(draw)]
        yield from [("a byte short", data[1:]), ("a byte long", b"\0" + data)]
        if E.q < 256**size:
            yield "a coefficient equal to q", data[:-size] + E.q.to_bytes(size, "big")

    binary, unary = f"a:{T} b:{T} -> {T}", f"a:{T} -> {T}"
    yield Operation(f"{T}.add", binary, operator.add, pairs)
    yield Operation(f"{T}.sub", binary, operator.sub, pairs)
    yield Operation(f"{T}.mul", binary, operator.mul, pairs)
    yield Operation(f"{T}.neg", unary, operator.neg, singles)
    yield Operation(f"{T}.square", unary, FieldElement.square, singles)
    yield Operation(f"{T}.inverse", unary, FieldElement.inverse, singles)
    yield Operation(f"{T}.pow", f"a:{T} k:integer -> {T}", operator.pow, powers)
    if F.degree > 1:
        yield Operation(f"{T}.frobenius", unary, FieldElement.frobenius, singles)
    if T != "tower":
        yield Operation(
            f"{T}.sqrt",
            unary,
            FieldElement.sqrt,
            roots,
            typical=lambda draw: (draw(T).square(),),
            others=lambda root: [-root],
        )
    if T == "field" and p <= 3:
        yield from _small_characteristic(p, singles)
    yield Operation(f"{T}.encode", f"a:{T} -> bytes", bytes, singles)
    yield Operation(
        f"{T}.decode", f"data:bytes -> {T}", F.from_bytes, encodings, lambda d: (bytes(d(T)),)
    )


def _small_characteristic(p: int, singles: Callable[[Draw], Edges]) -> Iterator[Operation]:
    def solve(a: FieldElement) -> FieldElement:
        if roots := a.artin_schreier_roots():
            return roots[0]
        raise ValueError("the trace is not zero")

    def solvable(draw: Draw) -> tuple[FieldElement]:
        z = draw("field")
        return (z.frobenius() - z,)

    if p == 3:
        yield Operation("field.cube_root", "a:field -> field", FieldElement.cube_root, singles)
    yield Operation("field.trace", "a:field -> integer", FieldElement.trace, singles)
    yield Operation(
        "field.artin_schreier",
        "a:field -> field",
        solve,
        singles,
        typical=solvable,
        others=lambda z: [z + c for c in range(1, p)],
    )
