"""The variants of the pairing, the final powering and the hashes, against the fast path."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import TOYS, open_curve

import pbctool
from pbctool.lab import variants
from pbctool.pairings import line

TERNARY_ONLY = {"pairing/ternary", "pairing/duursma-lee", "pairing/duursma-lee-without-roots"}
SMALL_ONLY = {"pairing/curve-order", "pairing/log-additions", "pairing/eta-t", "final/periodic"}
REAL = ["ss3-97", "ss3-79", "ss2-241", "ss2-271", "ssp-512", "ssp-512-j0", "mnt6-160"]
SLOW = {"ss3-79", "ss2-271", "ssp-512-j0"}
seeds = st.integers(0, 2**64)


def applies(name, curve):
    if name == "pairing/no-denominators":
        return not curve.endswith("j0")
    if name == "final/structured":
        return "ss" in curve
    if name in SMALL_ONLY:
        return "ss2" in curve or "ss3" in curve
    return "ss3" in curve or name not in TERNARY_ONLY


def cases(group, curves):
    return [
        pytest.param(name, c, marks=[pytest.mark.slow] if c in SLOW else [])
        for name in variants.names(group)
        for c in curves
        if applies(name, c)
    ]


def assert_tate(name, E, P, Q, rng):
    options = {"rng": rng} if name == "pairing/random-divisor" else {}
    assert variants.get(name)(E, P, Q, **options) == E.pair(P, Q, "tate")


@pytest.mark.parametrize("name", variants.names("pairing"))
@settings(max_examples=5)
@given(seeds)
def test_pairings_on_toy_curves(name, seed):
    rng = Random(seed)
    for curve in TOYS:
        E = open_curve(curve)
        P, Q = E.G1.random(rng), E.G2.random(rng)
        if not applies(name, curve):
            with pytest.raises(ValueError, match=r"characteristic|denominators"):
                variants.get(name)(E, P, Q)
            continue
        for pair in (P, Q), (E.G1.identity, Q), (P, E.G2.identity):
            assert_tate(name, E, *pair, rng)


@pytest.mark.parametrize(("name", "curve"), cases("pairing", REAL))
@settings(max_examples=2)
@given(seeds)
def test_pairings_agree_with_the_fast_path(name, curve, seed):
    E, rng = open_curve(curve), Random(seed)
    assert_tate(name, E, E.G1.random(rng), E.G2.random(rng), rng)


@pytest.mark.parametrize("name", variants.names("pairing"))
def test_pairings_in_pure_python(name, rng):
    E = open_curve("toy-ss3", "reference")
    assert_tate(name, E, 2 * E.G1.generator, 5 * E.G2.generator, rng)


@pytest.mark.parametrize("curve", ["toy-ss3", "toy-ssp", "toy-ssp-j0", "toy-bls12"])
def test_the_free_order_check_on_every_point(curve):
    E = open_curve(curve)
    pair, outside = variants.get("pairing/order-check"), 0
    for point in E.G1.curve.points()[::3]:
        P = E.G1.ambient(point)
        if (E.r * point).is_identity:
            assert pair(E, P, E.G2.generator) == E.pair(P, E.G2.generator, "tate")
            continue
        outside += 1
        with pytest.raises(ValueError, match="outside the subgroup"):
            pair(E, P, E.G2.generator if outside % 2 else E.G2.identity)
    assert outside


@pytest.mark.parametrize("curve", [*TOYS, "ssp-512"])
@settings(max_examples=2)
@given(seeds)
def test_fixed_base_pairing(curve, seed):
    E, rng = open_curve(curve), Random(seed)
    for P in E.G1.random(rng), E.G1.identity:
        pair = variants.get("tool/fixed-base-pairing")(E, P)
        for Q in E.G2.random(rng), E.G2.identity:
            assert pair(Q) == E.pair(P, Q, "tate")


@pytest.mark.parametrize(("name", "curve"), cases("final", [*TOYS, *REAL]))
@settings(max_examples=2)
@given(seeds)
def test_final_powerings(name, curve, seed):
    E = open_curve(curve)
    f = E.extension_field.random(Random(seed)) or E.extension_field.one
    assert variants.get(name)(E, f) == E.final_exp(f)


def test_the_structured_powering_where_minus_one_is_a_square(rng):
    E = pbctool.supersingular(pbctool.GF(101), 1)
    f = E.extension_field.random(rng)
    assert variants.get("final/structured")(E, f).value == f ** ((101**2 - 1) // E.r)


@settings(max_examples=5)
@given(seeds)
def test_the_sparse_tangent_is_the_textbook_one(seed):
    E, rng = open_curve("ss3-97"), Random(seed)
    V, Q = E.G1.random(rng), E.G1.random(rng)
    A = E.G1.curve(V.x, V.y)
    value = variants.get("tool/sparse-tangent")(E, (V.x, V.y), (Q.x, Q.y))
    assert value == V.y * line(A, A, E.embed(Q))


@pytest.mark.parametrize("name", variants.names("hash"))
@settings(max_examples=12)
@given(st.sampled_from(["toy-ss3", "ss3-79", "ss3-97"]), st.binary(), st.sampled_from([None, "a"]))
def test_hashes(name, curve, message, dst):
    E = open_curve(curve)
    ours = variants.get(name)(E, message, dst)
    expected = E.G1.hash(message, dst, method=name[5:14])
    assert ours in (expected, -expected) if name.endswith("selector") else ours == expected


@pytest.mark.parametrize("bits", [1, 20, 64, 80, 128])
def test_counter_bits_are_the_least_that_suffice(bits):
    for method, misses, draws in ("map2group", 1, 2), ("map3group", 2, 3):
        tries = 2 ** variants.get("tool/counter-bits")(method, bits)
        assert misses**tries * 2**bits <= draws**tries
        assert misses ** (tries // 2) * 2**bits > draws ** (tries // 2)


@settings(max_examples=20)
@given(st.sampled_from(TOYS), seeds)
def test_membership(curve, seed):
    E, rng = open_curve(curve), Random(seed)
    for G in E.G1, E.G2, E.GT:
        for x in G.random(rng), G.ambient.random(rng):
            assert variants.get("tool/has-order-r")(x) == (x in G)
    K = E.extension_field
    for g in K.zero, K.random(rng), E.GT.ambient.random(rng).value:
        assert variants.get("tool/in-cyclotomic-group")(E, g) == (g**E.GT.ambient.order == 1)


@settings(max_examples=6)
@given(st.sampled_from(["ss3-97", "mnt6-160"]), seeds)
def test_pairings_up_to_sign(curve, seed):
    E, rng = open_curve(curve), Random(seed)
    P, Q, up_to_sign = E.G1.random(rng), E.G2.random(rng), variants.get("tool/up-to-sign")
    z = E.pair(P, Q)
    assert up_to_sign(z) == up_to_sign(E.pair(-P, Q)) == z.value + 1 / z.value
