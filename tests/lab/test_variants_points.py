"""The point formulas against the textbook group law."""

import pytest
from support import open_curve

from pbctool.lab.variants._laws import GroupLaw, formulas

TOYS = ["toy-ss2", "toy-ss3", "toy-ssp", "toy-ssp-j0", "toy-mnt6", "toy-bn"]


def laws(names):
    return [(name, c) for name in names for c in formulas(open_curve(name).G1.curve)]


def scaled(P, coordinates, rng):
    """P with a random Z."""
    if P.is_identity or coordinates.startswith("affine"):
        return P._xy
    F = P.curve.field
    z = F.from_int(rng.randrange(1, F.order))
    wx, wy = (2, 3) if coordinates == "jacobian" else (1, 1)
    return P.x * z**wx, P.y * z**wy, z


@pytest.mark.parametrize(("name", "coordinates"), laws(TOYS))
def test_laws_on_every_point_of_a_toy_curve(name, coordinates, rng):
    curve = open_curve(name).G1.curve
    law = GroupLaw(curve, coordinates)
    for P in curve.points():
        A = scaled(P, coordinates, rng)
        assert law.affine(law.double(A)) == (P + P)._xy
        assert law.affine(law.triple(A)) == (P + P + P)._xy
        assert law.affine(law.negate(A)) == (-P)._xy
        for Q in P, -P, curve.identity, curve.random(rng):
            assert law.affine(law.add(A, scaled(Q, coordinates, rng))) == (P + Q)._xy
            assert law.affine(law.add(A, Q._xy)) == (P + Q)._xy
