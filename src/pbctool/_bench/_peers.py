"""The other libraries' side of each comparison. A missing one raises ImportError on set-up."""

from __future__ import annotations

import secrets
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from importlib import import_module

from ._row import Seconds, Setup

Call = Callable[[], object]


def pymcl(operation: str) -> Setup:
    def setup() -> Call:
        mcl = import_module("pymcl")
        P, Q, a = mcl.g1 * mcl.Fr.random(), mcl.g2 * mcl.Fr.random(), mcl.Fr.random()
        z = mcl.pairing(P, Q)
        calls: dict[str, Call] = {
            "pairing": lambda: mcl.pairing(P, Q),
            "G1 multiplication": lambda: P * a,
            "G2 multiplication": lambda: Q * a,
            "GT power": lambda: z**a,
        }
        return calls[operation]

    return setup


def mclbn256_pairing() -> Call:
    mcl = import_module("mclbn256")
    return partial(mcl.G1().hash(secrets.token_hex()).pairing, mcl.G2().hash(secrets.token_hex()))


def blspy(operation: str) -> Setup:
    """As on our side, a signature is bytes, and the public key is already an element."""

    def setup() -> Call:
        blst = import_module("blspy")
        scheme, message = blst.BasicSchemeMPL, secrets.token_bytes(32)
        sk = scheme.key_gen(secrets.token_bytes(32))
        pk, signature = sk.get_g1(), bytes(scheme.sign(sk, message))
        if operation == "sign":
            return lambda: bytes(scheme.sign(sk, message))
        return lambda: scheme.verify(pk, message, blst.G2Element.from_bytes(signature))

    return setup


def py_ecc_pairing() -> Call:
    curve = import_module("py_ecc.optimized_bls12_381")
    return partial(curve.pairing, curve.G2, curve.G1)


def tate_bilinear_pairing() -> Call:
    eta, ecc = (import_module(f"tate_bilinear_pairing.{name}") for name in ("eta", "ecc"))
    eta.init(151)
    _, x, y = ecc.gen()
    return partial(eta.pairing, x, y, x, y)


def flint_product() -> Call:
    flint = import_module("flint")
    modulus = flint.fmpz_mod_poly_ctx(3)([2, *[0] * 11, 1, *[0] * 84, 1])
    F = flint.fq_default_ctx(modulus=modulus)
    a, b = F.random_element(), F.random_element()
    return lambda: a * b


# GF(3^582) with the subfield GF(3^97), and the Tate pairing of a point and its distortion.
_GP_PAIRING = """
g = ffgen(3^582); x0 = ffgen(Mod(1, 3) * (x^97 + x^12 + 2)); up = ffembed(x0, g);
E = ellinit([-1, 1], x0); r = (3^97 + 1 + 3^49) / 7; P = ffmap(up, ellmul(E, random(E), 7));
Q = [polrootsmod(x^3 - x - g^0)[1] - P[1], sqrt(-g^0) * P[2]]; E = ellinit([-1, 1], g);
{print(vecmin(vector(3, i,
    t = getabstime(); elltatepairing(E, P, Q, r)^((3^582 - 1) / r); getabstime() - t)))}
"""


def pari_pairing() -> Call:
    gp = shutil.which("gp")
    if gp is None:
        raise ImportError("PARI/GP is not installed")
    command = [gp, "-q", "-f", "-s", "256M"]
    done = subprocess.run(command, input=_GP_PAIRING, capture_output=True, text=True, check=True)
    seconds = Seconds(int(done.stdout) / 1000)
    return lambda: seconds
