"""Every PARI/GP vector for the ordinary curves."""

import pytest
from support import VECTORS, on_engines, vectors

NAMES = sorted(path.stem for path in (VECTORS / "ordinary").glob("*.json"))


def cases(E, key):
    return vectors(f"ordinary/{E.name}.json")[key]


def ints(value):
    values = value["x"] + value["y"] if isinstance(value, dict) else value or []
    return [int(n, 16) for n in values]


@on_engines(NAMES)
def test_multiples(E):
    for G, key in (E.G1, "g1_mul"), (E.G2, "g2_mul"):
        for case in cases(E, key):
            P, k = G.from_ints(ints(case["P"])), int(case["k"], 16)
            assert (k * P).to_ints() == (k * G.ambient(P)).to_ints() == ints(case["kP"])


@on_engines(NAMES)
def test_pairings(E):
    for case in cases(E, "pairing"):
        P, Q = int(case["m"], 16) * E.G1.generator, int(case["n"], 16) * E.G2.generator
        assert (P.to_ints(), Q.to_ints()) == (ints(case["P"]), ints(case["Q"]))
        for kind in "tate", "ate":
            assert E.pair(P, Q, kind).to_ints() == ints(case[kind])
    assert E.pair(P, Q).to_ints() == ints(case["tate" if E.family == "mnt6" else "ate"])


@on_engines(NAMES)
def test_invalid_points(E):
    for G, key in (E.G1, "invalid_g1"), (E.G2, "invalid_g2"):
        for case in cases(E, key):
            cause = "outside the subgroup" if case["on_curve"] else "not on the curve"
            with pytest.raises(ValueError, match=cause):
                G.from_ints(ints(case["P"]))
            if case["on_curve"]:
                P = G.ambient.from_ints(ints(case["P"]))
                assert P not in G
                with pytest.raises(ValueError, match=cause):
                    G.from_bytes(bytes(P))
            else:
                with pytest.raises(ValueError, match=cause):
                    G.ambient.from_ints(ints(case["P"]))


@on_engines(NAMES)
def test_invalid_target_elements(E):
    for case in cases(E, "invalid_gt"):
        with pytest.raises(ValueError, match=r"zero|outside"):
            E.GT.from_ints(ints(case["value"]))
        if case["cyclotomic"]:
            assert E.GT.ambient.from_ints(ints(case["value"])) not in E.GT
        else:
            with pytest.raises(ValueError, match=r"zero|cyclotomic"):
                E.GT.ambient.from_ints(ints(case["value"]))
