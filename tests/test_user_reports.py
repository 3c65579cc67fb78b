"""Fifteen inputs that broke other pairing libraries."""

import json
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from operator import mul

import pytest
from support import groups, on_engines, open_curve, plus, public_json, times

import pbctool
from pbctool.schemes import BLS


@on_engines(["ssp-512", "bn254-nogami"], quick=["ssp-512", "bn254-nogami"])
def test_01_negative_scalars(E):
    P, Q = E.G1.generator, E.G2.generator
    z = E.pair(P, Q)
    assert z ** (1 - 10 * E.r) == z and E.pair(-12345 * P, Q) == z**-12345 and -1 * P == -P


@on_engines(["bls12-381"])
def test_02_scalars_beyond_a_c_long(E):
    for G in groups(E):
        x = G.generator
        assert times(x, 2**64) == plus(times(x, 2**63), times(times(x, 2**31), 2**32))
        assert times(x, E.r).is_identity and times(x, E.r + 1) == x


@on_engines(["mnt6-160"])
def test_03_one_is_one(E, rng):
    a = E.Zr.random(rng)
    assert int(E.Zr(1)) == 1 and E.Zr(1) * a == a and E.Zr(1) * E.G1.generator == E.G1.generator


@on_engines(["ssp-512"])
def test_04_points_outside_the_subgroup(E):
    T = E.G1.ambient(0, 0)
    assert E.r * T == T != E.G1.identity and (T + T).is_identity and (2 * T).is_identity


@on_engines(["bls12-381"])
def test_05_infinity_and_the_point_of_order_3(E):
    assert bytes(E.G1.identity) == b"\xc0" + bytes(47)
    with pytest.raises(ValueError, match="outside the subgroup"):
        E.G1.from_bytes(b"\x80" + bytes(47))
    assert E.G1.ambient.from_bytes(b"\x80" + bytes(47)).to_ints() == [0, 2]


@on_engines(["bls12-381"])
def test_06_encodings_are_canonical(E):
    with pytest.raises(ValueError, match="infinity flag"):
        E.G1.from_bytes(b"\xc0" + bytes(46) + b"\1")
    data = bytes(E.G2.generator)
    with pytest.raises(ValueError, match="out of range"):
        E.G2.from_bytes(data[:48] + (int.from_bytes(data[48:], "big") + E.q).to_bytes(48, "big"))
    assert not BLS(E).verify(E.G1.identity, b"", bytes(E.G2.identity))


@on_engines(["bls12-381"])
def test_07_twist_point_outside_g2(E):
    case = public_json("bls-ethereum/deserialization_G2/deserialization_fails_not_in_G2.json")
    data = bytes.fromhex(case["input"]["signature"])
    with pytest.raises(ValueError, match="outside the subgroup"):
        E.G2.from_bytes(data)
    assert bytes(E.G2.ambient.from_bytes(data)) == data


@on_engines(["bn254-ethereum"])
def test_08_trivial_pairings(E):
    P, Q = E.G1.generator, E.G2.generator
    for z in E.pair(0 * P, Q), E.pair_product([(P, Q), (-P, Q)]), E.pair_product([]):
        assert z.value == 1


def test_09_tate_pairing_of_dependent_points(backend):
    P = pbctool.EllipticCurve(pbctool.GF(197, backend=backend), [47, 75])(133, 26)
    (z,) = {pbctool.pairings.tate(P, 2 * P, 24) for _ in range(20)}
    assert z == pbctool.pairings.tate(P, P, 24) ** 2 and z**24 == 1
    # The definition, on the divisor (2P + R) - (R), which avoids P.
    R = next(R for R in P.curve.points() if not (24 * R).is_identity)
    f = pbctool.pairings.miller(P, 2 * P + R, 24) / pbctool.pairings.miller(P, R, 24)
    assert z == f ** ((197**2 - 1) // 24)


@on_engines(["ssp-512"])
def test_10_hashing(E):
    assert E.G1.ambient(E.G1.hash("This is an id")) in E.G1
    messages = ("",), (b"a", b"b", b"c"), ("ab", "c"), ("a", "bc"), b"a\0b", b"a\0c"
    assert len({E.G1.hash(message) for message in messages}) == 6


def test_11_elements_cross_into_a_fresh_process():
    E, x = open_curve("ss3-97"), pbctool.GF(5, 3).extension("t^2 - 2").gen
    own = pbctool.from_family("bn", 5).G2.generator
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(mul, [E.G1.generator, x, own], [E.Zr(3), x + 1, 2]))
    assert [results[0] - E.G1.generator, results[1] - x, results[2] - own] == [
        2 * E.G1.generator,
        2,
        own,
    ]


THREADS = """
import json, pbctool
from concurrent.futures import ThreadPoolExecutor
def work(name):
    E = pbctool.curve(name, "native")
    return [bytes(E.G2.from_bytes(bytes(E.G2.hash(i)))).hex() for i in range(10)]
print(json.dumps(list(ThreadPoolExecutor(4).map(work, ["bls12-381", "bn256"] * 2))))
"""


def test_12_threads_build_curves_at_once():
    output = subprocess.check_output([sys.executable, "-c", THREADS], env=os.environ)
    expected = [
        [bytes(open_curve(n).G2.hash(i)).hex() for i in range(10)] for n in ("bls12-381", "bn256")
    ]
    assert json.loads(output) == expected * 2


def test_13_a_hand_built_tower(backend):
    F = pbctool.GF(886368969471450739924935101400677, backend=backend)
    cubic = F.extension("u^3 + u + 4")
    K = cubic.extension("t^2 + 2")
    C = pbctool.EllipticCurve(
        F, [26392827536965106777121445123290, 372325368096095544195525883520589]
    )
    X = cubic.from_ints(
        [
            365236101742748463929673543888206,
            858097895593939865996182272259769,
            148438159087534462792506738986740,
        ]
    )
    Y = cubic.from_ints(
        [
            776418047571862972603801173382237,
            873677028107508092012208744232957,
            622138327043805563266794621920098,
        ]
    )
    P = C(260732037218904468999251391282274, 269397224242388526901257227817926)
    z = pbctool.pairings.tate(
        C.over(K)(X / K.gen**2, Y / K.gen**3), P, 886368969471450710152985728350703
    )
    assert z.to_ints() == [
        866734209507928074923908713252876,
        854033999039359627943594217781184,
        277110391100948289129710841920822,
        564974538044254187432914971954649,
        70840727177606736287176107019990,
        265866953933808765410855411775197,
    ]


@on_engines(["bls12-381"])
def test_14_the_default_is_the_exact_pairing(E):
    z = E.GT.generator
    assert hex(z.to_ints()[0]).startswith("0x11619b45")
    assert hex((z**3).to_ints()[0]).startswith("0x1250ebd8")
    assert z.value == E.miller_loop(E.G1.generator, E.G2.generator) ** ((E.q**12 - 1) // E.r)


@on_engines(["mnt6-160"])
def test_15_files_text_and_types(E, tmp_path):
    Q, path = E.G2.hash(b""), tmp_path / "curve.json"
    assert E.G2.from_bytes(bytes.fromhex(bytes(Q).hex())) == E.G2(str(Q.x), str(Q.y)) == Q
    with pytest.raises(TypeError):
        Q + E.Zr(1)
    E.save(path)
    text = path.read_text()
    path.write_bytes(text.replace("\n", "\r\n").encode())
    assert pbctool.curve(path) == E
    for damaged, key in (
        (text.replace('"b"', '"u"'), "b is missing"),
        (text.replace('"mnt6",', '"g",'), "family"),
    ):
        path.write_text(damaged)
        with pytest.raises(ValueError, match=key):
            pbctool.curve(path)
