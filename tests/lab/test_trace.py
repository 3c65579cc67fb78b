"""What a trace records. Each step is checked against the textbook group law or plain powering."""

import operator
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from support import TOYS, open_curve, textbook

import pbctool
from pbctool.lab import count, report, trace


def point(curve, step, name="T"):
    x, y, z = (step.values.get(f"{name}.{c}", curve.field.one) for c in "xyz")
    return curve(x / z, y / z) if z and (x or y) else curve.identity


@pytest.mark.parametrize("name", [*TOYS, pytest.param("ss3-97", marks=pytest.mark.slow)])
def test_every_pairing_shows_its_loop_and_ends_at_the_native_value(name):
    E = open_curve(name)
    P, Q = E.G1.generator, 2 * E.G2.generator
    for kind in E.kinds:
        for algorithm in E.algorithms(kind):
            t = trace(E.pair, P, Q, kind, algorithm=algorithm)
            assert t.result == E.pair(P, Q, kind) and t[-1]["value"] == t.result.value
            assert t[0].stage == "miller" and [s.number for s in t] == list(range(len(t)))
            if kind != "weil":
                exponentiation = t.values("final_exp.f")
                assert exponentiation[0] == t.values("miller.f")[-1]
                assert exponentiation[-1] == t.result.value


@pytest.mark.parametrize("name", [n for n in TOYS if "ss2" not in n and "ss3" not in n])
def test_each_step_of_millers_loop_holds_a_miller_function(name):
    E = open_curve(name, "reference")
    P, Q = textbook(E.G1.generator), E.embed(E.G2.generator)
    steps, n = trace(E.pair, E.G1.generator, E.G2.generator, "tate").select("miller"), 1
    for step in steps:
        T = point(P.curve, step)
        n = 2 * n if step.operation == "double" else n + (1 if (n + 1) * P == T else -1)
        assert n * P == T
        assert E.final_exp(step["f"]) == E.final_exp(pbctool.pairings.miller(P, Q, n))
    assert n == E.r


def test_the_exponents_of_a_final_exponentiation(rng):
    E = open_curve("toy-bn")
    f = E.extension_field.random(rng)
    t = trace(E.final_exp, f).select("final_exp")
    g = f ** ((E.q**6 - 1) * (E.q**2 + 1))
    assert [(s.operation, s["f"]) for s in [*t[:6], t[-1]]] == [
        ("start", f),
        ("unitary_part", f ** (E.q**6 - 1)),
        ("easy_part", g),
        *(("power_u", g**E.u**i) for i in (1, 2, 3)),
        ("hard_part", f ** ((E.q**12 - 1) // E.r)),
    ]


@pytest.mark.parametrize("name", ["ss3-97", "ss2-241", "bls12-381"])
def test_each_step_of_a_scalar_multiplication(name):
    P, n = open_curve(name).G2.generator, 0
    t = trace(operator.mul, 123456789, P)
    for step in t.select("scalar_mul"):
        n = n + step["digit"] if "digit" in step.values else n * (2 + (name == "ss3-97"))
        assert point(P.group.curve, step) == n * textbook(P)
    assert n == 123456789 and t.result == n * P


def test_tables_buckets_powers_and_textbook_points_have_steps():
    E = open_curve("toy-bn")
    P, g = E.G1.generator, E.GT.generator
    fixed = trace(operator.mul, 77, E.precompute(P))
    assert {s.operation for s in fixed} == {"add", "return"} and fixed[-2]["T.x"] == (77 * P).x
    buckets = trace(E.G1.msm, [P] * 70, list(range(70)))
    assert (buckets[-2].operation, buckets[-2]["T.x"]) == ("add_buckets", (2415 * P).x)
    assert trace(operator.pow, g, 11).values("power.T")[-1] == g.value**11
    plain = trace(operator.mul, 5, textbook(P)).select("scalar_mul")
    assert [point(E.G1.curve, s) for s in plain] == [n * textbook(P) for n in (0, 1, 2, 4, 5)]


@pytest.mark.parametrize(
    ("name", "method", "last"),
    [
        ("ss3-97", "map3group", "P"),
        ("ss2-241", "map2group", "P"),
        ("bls12-381", "encode_to_curve", "Q"),
    ],
)
def test_a_hash_shows_the_point_before_its_cofactor_is_cleared(name, method, last):
    G = open_curve(name).G1
    t = trace(G.hash, b"abc", method=method)
    assert point(G.curve, t.select("hash")[-1], last) == textbook(
        G.ambient.hash(b"abc", method=method)
    )
    assert t.result == G.hash(b"abc", method=method)
    assert ("scalar_mul.T.x" in t.signals) == (G.cofactor > 1)
    if last == "P":
        tries = G.hash_with_counter(b"abc", method=method)[1] + 1
        assert t.values("counter") == list(range(tries))


def test_own_code_reports_and_each_thread_has_its_own_trace():
    F, barrier = pbctool.GF(101), Barrier(2, timeout=20)

    def powers(x):
        for i in range(5):
            barrier.wait()
            report("mine", "square", i=i, x=(x := x.square()))

    with ThreadPoolExecutor(2) as pool:
        traces = list(pool.map(lambda n: trace(powers, F(n)), (2, 3)))
    for n, t in zip((2, 3), traces, strict=True):
        assert t.values("x") == [pow(n, 2**i, 101) for i in range(1, 6)]


def test_tracing_adds_no_field_operation():
    C = count(open_curve("toy-bn"), fields=True)
    P, Q = C.G1.generator, C.G2.generator
    C.pair(P, Q)
    untraced = C.extension_field.table().rows
    C.reset()
    trace(C.pair, P, Q)
    assert C.extension_field.table().rows == untraced


def test_a_trace_displays_briefly_and_escapes_html():
    t = trace(lambda: [report("s", "<b>", i=i) for i in range(100)] and None)
    assert len(repr(t).splitlines()) == 14 and "88 more steps" in repr(t)
    assert "&lt;b&gt;" in t._repr_html_()


def test_mistakes_name_their_cause():
    E = open_curve("toy-ss3")
    P = E.G1.generator
    with pytest.raises(ValueError, match='backend="reference"'):
        trace(lambda: E.pair(P, P))
    with pytest.raises(TypeError, match=r"trace\(E.pair, P, Q\)"):
        trace(E.pair(P, P))
    with pytest.raises(TypeError, match="x is float"):
        trace(report, "s", "o", x=0.5)
    with pytest.raises(ValueError, match="letters, digits"):
        trace(report, "../s", "o", x=1)
    report("../s", "o", x=0.5)  # the failed traces have left no observer behind
    with pytest.raises(ValueError, match=r"miller\.f or final_exp\.f"):
        trace(E.pair, P, P).values("f")
    with pytest.raises(ValueError, match="no signal is called 'g'"):
        trace(E.pair, P, P).select("g")
