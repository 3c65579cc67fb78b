"""py_ecc, on bls12-381 or bn254-ethereum.

pbctool crosscheck bls12-381 -- python py_ecc_driver.py
"""

import operator
from hashlib import sha256

from py_ecc import optimized_bls12_381, optimized_bn128
from py_ecc.bls import G2Basic, g2_primitives, hash_to_curve
from py_ecc.bls.hash import expand_message_xmd
from serve import Rejected, serve

# The library, the c in w^6 = c + i, and the power of the textbook pairing that it returns.
CURVES = [(optimized_bls12_381, 1, -1), (optimized_bn128, 9, 1)]
TOWER_ORDER = 0, 2, 4, 1, 3, 5  # the powers of w on which pbctool lists coefficients


class Adapter:
    def __init__(self, lib, c):
        self.lib, self.c = lib, c

    def element(self, ints):
        """py_ecc keeps F_p^12 on the powers of w alone."""
        if len(ints) == 1:
            return self.lib.FQ(ints[0])
        if len(ints) == 2:
            return self.lib.FQ2(ints)
        flat = [0] * 12
        for j, real, imaginary in zip(TOWER_ORDER, ints[::2], ints[1::2], strict=True):
            flat[j], flat[j + 6] = real - self.c * imaginary, imaginary
        return self.lib.FQ12(flat)

    def ints(self, x):
        flat = [int(n) for n in getattr(x, "coeffs", [x])]
        if len(flat) < 12:
            return flat
        pairs = ((flat[j] + self.c * flat[j + 6], flat[j + 6]) for j in TOWER_ORDER)
        return [n % self.lib.field_modulus for pair in pairs for n in pair]

    def point(self, ints, size):
        if not ints:
            return self.lib.Z1 if size == 1 else self.lib.Z2
        x, y = self.element(ints[:size]), self.element(ints[size:])
        return x, y, x.one()

    def affine(self, P):
        return (
            [] if self.lib.is_inf(P) else [n for c in self.lib.normalize(P) for n in self.ints(c)]
        )

    def field_operations(self, name):
        def lifted(function):
            return lambda *inputs: self.ints(function(*map(self.element, inputs)))

        def inverse(a):
            if a == a.zero():  # py_ecc defines 1/0 as 0
                raise NotImplementedError
            return a.one() / a

        functions = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
        functions |= {"neg": operator.neg, "square": lambda a: a * a, "inverse": inverse}
        table = {f"{name}.{op}": lifted(function) for op, function in functions.items()}
        return table | {f"{name}.pow": lambda a, k: self.ints(self.element(a) ** k)}

    def point_operations(self, name, size):
        lib = self.lib

        def lifted(function):
            return lambda *inputs: self.affine(function(*(self.point(P, size) for P in inputs)))

        def validate(ints):
            P = self.point(ints, size)
            if any(n >= lib.field_modulus for n in ints):  # py_ecc would reduce it
                raise NotImplementedError
            if not lib.is_on_curve(P, lib.b if size == 1 else lib.b2):
                raise Rejected
            if not lib.is_inf(lib.multiply(P, lib.curve_order)):
                raise Rejected
            return True

        return {
            f"{name}.add": lifted(lib.add),
            f"{name}.neg": lifted(lib.neg),
            f"{name}.double": lifted(lib.double),
            f"{name}.mul": lambda P, k: self.affine(lib.multiply(self.point(P, size), k)),
            f"{name}.validate": validate,
        }

    def pair(self, P, Q):
        return self.ints(self.lib.pairing(self.point(Q, 2), self.point(P, 1)))

    def bls12_381_operations(self):
        def hashing(function):
            def hashed(message, dst):
                if len(dst) > 255:
                    raise NotImplementedError
                return self.affine(function(message, dst, sha256))

            return hashed

        def expand(message, dst, length):
            if len(dst) > 255:
                raise NotImplementedError
            return expand_message_xmd(message, dst, length, sha256)

        def with_secret(function):
            def call(sk, *rest):
                if not G2Basic._is_valid_privkey(sk):
                    raise Rejected
                return function(sk, *rest)

            return call

        return {
            "g1.encode": lambda P: g2_primitives.G1_to_pubkey(self.point(P, 1)),
            "g2.encode": lambda Q: g2_primitives.G2_to_signature(self.point(Q, 2)),
            "hash.expand": expand,
            "hash.g1": hashing(hash_to_curve.hash_to_G1),
            "hash.g2": hashing(hash_to_curve.hash_to_G2),
            "bls.min_pk.public_key": with_secret(G2Basic.SkToPk),
            "bls.min_pk.sign": with_secret(G2Basic.Sign),
            "bls.min_pk.verify": G2Basic.Verify,
            "bls.min_pk.aggregate": lambda *signatures: G2Basic.Aggregate(signatures),
        }


def greet(request):
    for lib, c, power in CURVES:
        if lib.field_modulus == int(request["numbers"]["p"], 16):
            adapter = Adapter(lib, c)
            operations = {"pair": adapter.pair}
            for name in "field", "twist", "tower":
                operations |= adapter.field_operations(name)
            operations |= adapter.point_operations("g1", 1) | adapter.point_operations("g2", 2)
            if lib is optimized_bls12_381:
                operations |= adapter.bls12_381_operations()
            return {"name": "py_ecc", "convention": {"power": power}}, operations
    return {"error": "py_ecc has only bls12-381 and bn254-ethereum"}, {}


if __name__ == "__main__":
    serve(greet)
