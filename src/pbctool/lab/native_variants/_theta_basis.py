"""The isomorphism between a supersingular curve's tower and the extension by theta."""

from __future__ import annotations

from itertools import product
from operator import mul

from ...fields import Field, FieldElement


def _evaluate(coefficients: list[int], basis: list[FieldElement]) -> FieldElement:
    K = basis[0].field
    return sum((K._element([c]) * e for c, e in zip(coefficients, basis, strict=True)), K.zero)


class ThetaBasis:
    """Both moduli have coefficients in F_p, so the map is found within F_p^2p, which is tiny."""

    def __init__(self, tower: Field, theta_field: Field) -> None:
        p, k = tower.characteristic, tower._rank
        subfield = [list(digits) for digits in product(range(p), repeat=k)]
        theta = next(z for z in map(tower.from_ints, subfield) if z.frobenius().square() + z == 1)
        self._in_tower = [theta**i for i in range(k)]
        columns = list(zip(*(power.to_ints() for power in self._in_tower), strict=True))
        preimages = {tuple(sum(map(mul, c, column)) % p for column in columns): c for c in subfield}
        units = [tuple(int(i == j) for j in range(k)) for i in range(k)]
        self._in_theta = [theta_field.from_ints(preimages[unit]) for unit in units]

    def from_tower(self, x: FieldElement) -> FieldElement:
        return _evaluate(x.to_ints(), self._in_theta)

    def to_tower(self, x: FieldElement) -> FieldElement:
        return _evaluate(x.to_ints(), self._in_tower)
