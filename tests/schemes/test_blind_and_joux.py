import pytest
from support import SAMPLE, on_engines, open_curve

from pbctool.schemes import BLS, BlindSignature, DualKey, Joux, is_ddh_tuple, sizes

QUICK = ["ss3-97", "ssp-512"]


@on_engines(SAMPLE, ["reference", "tuned"], quick=QUICK)
@pytest.mark.parametrize(("group", "policy"), [("G1", "subgroup"), ("G2", "clear-cofactor")])
def test_blind_signatures_are_bls_signatures(E, group, policy, rng):
    user = BlindSignature(E, group=group, policy=policy)
    native = BlindSignature(open_curve(E.name), group=group, policy=policy)
    sk, pk = native.keygen(rng)
    request, blinding = user.blind(b"ballot", rng)
    assert request != native.blind(b"ballot", rng)[0]
    assert user.sign(sk, request) == native.sign(sk, request)
    signature = user.unblind(pk, native.sign(sk, request), blinding)
    assert signature == BLS(native.curve, "min-sig" if group == "G1" else "min-pk").sign(
        sk, b"ballot"
    )
    assert user.verify(bytes(pk), b"ballot", signature)
    assert not native.verify(pk, b"bullet", signature)
    assert not native.verify(native.keygen(rng)[1], b"ballot", signature)
    assert len(bytes(pk)) == sizes(E)[f"blind {group}"]["public key"]


@on_engines(["ss3-97", "bn254-nogami"], ["tuned"])
def test_each_flipped_byte_fails(E, rng):
    scheme = BlindSignature(E)
    sk, pk = scheme.keygen(rng)
    signature, key = scheme.verifier.sign(sk, b"m"), bytes(pk)
    for i in range(len(key + signature)):
        data = bytearray(key + signature)
        data[i] ^= 0x40
        assert not scheme.verify(data[: len(key)], b"m", data[len(key) :])


def test_policies_on_a_request_of_small_order(rng):
    E = open_curve("bn254-nogami")
    small = E.G2.ambient.order // 13 * E.G2.ambient.random(rng)
    request, sk = bytes(small + E.G2.generator), 1234567

    def answer(**options):
        return E.G2.ambient.from_bytes(BlindSignature(E, group="G2", **options).sign(sk, request))

    with pytest.raises(ValueError, match="outside the subgroup"):
        answer()
    assert answer(policy="clear-cofactor") == sk * E.G2.generator
    leak = answer(policy="curve-only", allow_leaks=True) - sk * E.G2.generator
    assert leak == sk % 13 * small != E.G2.identity


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("bn254-nogami", ["G1"]),
        ("bn254-subgroup-secure", ["G1", "G2"]),
        ("bls12-381", []),
        ("bls12-635-subgroup-secure", ["G2"]),
        ("kss18-508-subgroup-secure", ["G2"]),
        ("ss3-97", []),
        ("ss3-163", ["G1", "G2"]),
    ],
)
def test_curve_only_needs_subgroup_security(name, allowed, rng):
    E = open_curve(name)
    for group in "G1", "G2":
        if group not in allowed:
            with pytest.raises(ValueError, match="not enough"):
                BlindSignature(E, group=group, policy="curve-only")
            continue
        scheme = BlindSignature(E, group=group, policy="curve-only")
        sk, pk = scheme.keygen(rng)
        request, blinding = scheme.blind(b"m", rng)
        assert scheme.verify(pk, b"m", scheme.unblind(pk, scheme.sign(sk, request), blinding))


@on_engines(SAMPLE, ["reference", "tuned"], quick=QUICK)
def test_three_parties_agree(E, rng):
    joux, native = Joux(E), Joux(open_curve(E.name))
    (a, A), (b, B), (c, C), (d, D) = (native.keygen(rng) for _ in range(4))
    key = joux.shared_key(a, B, bytes(C))
    assert key == native.shared_key(b, C, A) == native.shared_key(c, bytes(B), A)
    assert native.shared_key(d, B, C) != key != native.shared_key(a, B, D)
    with pytest.raises(ValueError, match="different secrets"):
        native.shared_key(a, DualKey(B.g1, D.g2), C)


@on_engines(["ss3-79", "mnt6-160"], ["tuned"])
def test_a_damaged_share_never_gives_the_key(E, rng):
    joux = Joux(E)
    (a, _), (_, B), (_, C) = (joux.keygen(rng) for _ in range(3))
    key = joux.shared_key(a, B, C)
    for i in range(len(bytes(B))):
        share = bytearray(bytes(B))
        share[i] ^= 0x40
        try:
            assert joux.shared_key(a, share, C) != key
        except ValueError as error:
            assert any(cause in str(error) for cause in ("curve", "subgroup", "range", "secrets"))


@on_engines(SAMPLE, ["reference", "tuned"], quick=QUICK)
def test_ddh(E):
    P, Q = E.G1.generator, 5 * E.G2.generator
    assert is_ddh_tuple(E, P, 7 * P, Q, 7 * Q)
    assert not is_ddh_tuple(E, P, 7 * P, Q, -7 * Q)
    with pytest.raises(ValueError, match="identity"):
        is_ddh_tuple(E, P, P, 0 * Q, Q)
