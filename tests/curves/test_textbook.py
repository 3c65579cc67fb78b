"""Hand-built curves and the general Miller algorithm, by enumeration and against PARI/GP."""

import shutil
import subprocess
from itertools import product

import pytest

from pbctool import GF, EllipticCurve
from pbctool.pairings import line, miller, tate, weil

CURVES = [
    (13, 1, [0, 3]),  # Z3 x Z3
    (7, 1, [1, 2, 3, 4, 5]),
    (5, 2, [0, 1]),  # Z6 x Z6
    (2, 4, [0, 0, 1, 0, 0]),
    (2, 4, [1, 0, 0, 0, 1]),
    (3, 2, [0, 1, 0, 0, "x"]),
    (17, 1, [-1, 0]),  # Z4 x Z4
]


@pytest.mark.parametrize(("p", "m", "coefficients"), CURVES)
def test_pairings_on_every_pair_of_points(p, m, coefficients):
    C = EllipticCurve(GF(p, m), coefficients)
    points = C.points()
    assert len(points) == C.order and all((C.order * P).is_identity for P in points)
    generator = max(points, key=lambda P: P.order)
    n = generator.order
    while n % p == 0:
        n, generator = n // p, p * generator
    torsion = [P for P in points if (n * P).is_identity]
    for pairing in tate, weil:
        values = {(P, Q): pairing(P, Q, n) for P, Q in product(torsion, repeat=2)}
        for P, Q in values:
            assert values[P + generator, Q] == values[P, Q] * values[generator, Q]
            assert values[P, Q + generator] == values[P, Q] * values[P, generator]
    assert (len(torsion) == n * n > 1) <= (len(set(values.values())) == n)


@pytest.mark.skipif(not shutil.which("gp"), reason="PARI/GP is not installed")
@pytest.mark.parametrize(
    ("p", "coefficients", "n"), [(13, [0, 3], 3), (17, [-1, 0], 4), (73, [0, 1], 2)]
)
def test_against_pari(p, coefficients, n):
    C = EllipticCurve(GF(p), coefficients)
    pairs = list(product([P for P in C.points()[1:] if (n * P).is_identity], repeat=2))
    script = f"E = ellinit({coefficients}, {p});" + "".join(
        f"print(lift(ell{kind}pairing(E, {P.to_ints()}, {Q.to_ints()}, {n})^{power}));"
        for P, Q in pairs
        for kind, power in (("tate", (p - 1) // n), ("weil", 1))
    )
    output = subprocess.run(["gp", "-qf"], input=script, capture_output=True, text=True, check=True)
    assert [int(f(P, Q, n)) for P, Q in pairs for f in (tate, weil)] == [
        *map(int, output.stdout.split())
    ]


@pytest.mark.parametrize(
    ("p", "m", "coefficients"),
    [
        (1009, 1, [1, 2, 3, 4, 5]),
        (577, 1, [0, 1]),
        (2, 9, [1, "x", 0, 0, 1]),
        (3, 6, [0, 1, 0, 0, "x"]),
        (3, 6, [-1, 1]),
    ],
)
def test_counting_matches_enumeration(p, m, coefficients):
    C = EllipticCurve(GF(p, m), coefficients)
    assert C.order == len(C.points())


def test_lines_and_miller_functions():
    C = EllipticCurve(GF(197), [47, 75])
    P, Q = C(133, 26), next(Q for Q in C.points() if not (24 * Q).is_identity)
    assert line(P, 2 * P, -3 * P) == 0 and line(P, -P, Q) == Q.x - P.x
    for a, b in (2, 3), (5, -7), (-3, -4), (0, 1):
        step = line(a * P, b * P, Q) / line((a + b) * P, -(a + b) * P, Q)
        assert miller(P, Q, a + b) == miller(P, Q, a) * miller(P, Q, b) * step
    with pytest.raises(ValueError, match="zero at Q"):
        miller(P, P, 24)
    with pytest.raises(ValueError, match="does not divide"):
        tate(P, Q, 5)
    with pytest.raises(ValueError, match="not on the curve"):
        C(1, 1)
    with pytest.raises(ValueError, match="singular"):
        EllipticCurve(GF(197), [0, 0])
    with pytest.raises(TypeError, match="mixed curves"):
        P + EllipticCurve(GF(197), [1, 1]).lift_x(0)
