"""From a kind of pairing and two elements to calls on the backend."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .._checks import one_of
from ..curves import Point
from ..pairings import _recipes, weil
from ..pairings._recipes import Recipe
from ._backend import Pair
from ._elements import GroupElement, GroupPoint, TargetElement

if TYPE_CHECKING:
    from ._curve import PairingCurve

Points = tuple[GroupPoint, GroupPoint]
_CHUNK = 8  # pairings that a thread finishes before it can notice Ctrl-C


class Pairings:
    def __init__(self, E: PairingCurve) -> None:
        self._curve, self._backend, self._symmetric = E, E._backend, E._model.symmetric
        self._recipes = _recipes.recipes(E._model)
        self.algorithms = {kind: tuple(named) for kind, named in self._recipes.items()}
        self.algorithms["weil"] = ("tate", "miller")
        self._default = next((kind, named[0]) for kind, named in self.algorithms.items())

    def choose(self, kind: str | None, algorithm: str | None) -> tuple[str, str]:
        if kind is None and algorithm is None:
            return self._default
        name = self._curve.name
        kind = (
            self._default[0] if kind is None else one_of(kind, self.algorithms, f"kind on {name}")
        )
        if algorithm is None:
            return kind, self.algorithms[kind][0]
        return kind, one_of(algorithm, self.algorithms[kind], f"the algorithm for {kind} on {name}")

    def checked(self, P: Any, Q: Any) -> Points:
        """Both as members of this very curve's G1 and G2."""
        G1, G2 = self._curve.G1, self._curve.G2
        if type(P) is GroupPoint is type(Q) and P._group is G1 and Q._group is G2:
            return P, Q
        if P in G2.ambient and Q in G1.ambient and not self._symmetric:
            raise TypeError("the arguments are swapped: use E.pair(P, Q) with P in G1, Q in G2")
        for group, x in (G1, P), (G2, Q):
            group._value_of(x)  # names the cause, where the type is wrong
        return G1(P), G2(Q)

    def prepared(self, loop: str, point: GroupElement) -> Any:
        if point._tables is None:
            return None
        if loop not in point._tables.loops:
            point._tables.loops[loop] = self._backend.prepare(loop, point._value)
        return point._tables.loops[loop]

    def warm(self, point: GroupPoint) -> None:
        """Prepares the default pairing's lines, if this can be its Miller point."""
        recipe = self._recipes[self._default[0]][self._default[1]]
        if point._group is (self._curve.G2 if recipe.on_twist else self._curve.G1):
            self.prepared(recipe.loop, point)

    def _run(self, recipe: Recipe, pairs: Sequence[Points]) -> Any:
        loop, arranged = recipe.loop, list[Pair]()
        for P, Q in pairs:
            if recipe.on_twist or (self._symmetric and Q._tables and not P._tables):
                P, Q = Q, P
            arranged.append((P._value, self.prepared(loop, P), Q._value))
        return self._backend.pair(loop, arranged, recipe.exponentiation)

    def product(self, pairs: Sequence[Points], kind: str, algorithm: str) -> TargetElement:
        if kind != "weil":
            return TargetElement(self._curve.GT, self._run(self._recipes[kind][algorithm], pairs))
        return self._weil_from_tate(pairs) if algorithm == "tate" else self._textbook_weil(pairs)

    def each(
        self, pairs: Sequence[Points], kind: str, algorithm: str, threads: int
    ) -> list[TargetElement]:
        def run(start: int) -> list[TargetElement]:
            return [self.product([pair], kind, algorithm) for pair in pairs[start : start + _CHUNK]]

        starts = range(0, len(pairs), _CHUNK)
        if threads == 1:
            return [z for start in starts for z in run(start)]
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(min(threads, os.cpu_count() or 1))
        try:
            return [z for chunk in pool.map(run, starts) for z in chunk]
        finally:
            pool.shutdown(cancel_futures=True)

    def _weil_from_tate(self, pairs: Sequence[Points]) -> TargetElement:
        """Raising w = +-f_P(Q)/f_Q(P) to a power that is prime to r lets the fast loops serve.

        With a distortion map the two halves are inverses, so w^((q^k - 1)/r) = tate(P, Q)^2.
        """
        if self._symmetric:
            power = self.product(pairs, "tate", self.algorithms["tate"][0])
        else:
            gt = self._backend.gt
            top, bottom = (
                self._run(_recipes.WEIL_TOP, pairs),
                self._run(_recipes.WEIL_BOTTOM, pairs),
            )
            power = TargetElement(self._curve.GT, gt.add(top, gt.negate(bottom)))
        return power**self._weil_exponent

    @cached_property
    def _weil_exponent(self) -> int:
        E = self._curve
        if self._symmetric:
            return 2 * pow((E.q**E.k - 1) // E.r, -1, E.r) % E.r
        return pow((E.q**E.k - 1) // E.GT.ambient.order, -1, E.r)

    def _textbook_weil(self, pairs: Sequence[Points]) -> TargetElement:
        E = self._curve
        value = E.extension_field.one
        for P, Q in pairs:
            value *= weil(Point(E._model.curve, P._coordinates()), E.embed(Q), E.r)
        return TargetElement(E.GT, self._backend.gt.wrap((value,)))

    def miller_value(self, P: GroupPoint, Q: GroupPoint, kind: str) -> Any:
        """Uses monic lines, so that both backends give the same bits."""
        if kind not in ("tate", "ate"):
            raise ValueError(f"the {kind} pairing is not a Miller value to the power (q^k - 1)/r")
        if kind == "ate":
            P, Q = Q, P
        prepared = self.prepared(kind, P) or self._backend.prepare(kind, P._value)
        return self._backend.pair(kind, [(P._value, prepared, Q._value)], None)
