"""tate_bilinear_pairing, on ss3-97.

pbctool crosscheck ss3-97 -- python tate_bilinear_pairing_driver.py
"""

from serve import serve
from tate_bilinear_pairing import ecc, eta, f3m, f36m

M, WORD = 97, 63
MODULUS = [2, *[0] * 11, 1, *[0] * 84, 1]  # x^97 + x^12 + 2


def planes(n):
    """Bit j of the first plane is set where the coefficient of x^j is 1; of the second, 2."""
    a = f3m.zero()
    for j in range(M):
        n, digit = divmod(n, 3)
        if digit:
            a[digit - 1][j // WORD] |= 1 << j % WORD
    return a


def number(a):
    bits = [[plane[j // WORD] >> j % WORD & 1 for plane in a] for j in range(M)]
    return sum((one + 2 * two) * 3**j for j, (one, two) in enumerate(bits))


def tower(ints):
    return [[planes(ints[i]), planes(ints[i + 1])] for i in (0, 2, 4)]


def tower_ints(z):
    return [number(a) for pair in z for a in pair]


def point(ints):
    return [False, *map(planes, ints)] if ints else ecc.inf()


def point_ints(P):
    return [] if P[0] else [number(P[1]), number(P[2])]


def into_zero(function, zero):
    """Some of the library's functions write into their last argument."""

    def call(*inputs):
        function(*inputs, result := zero())
        return result

    return call


def on_field(function):
    return lambda *inputs: [number(function(*(planes(a[0]) for a in inputs)))]


def on_tower(function):
    return lambda *inputs: tower_ints(function(*map(tower, inputs)))


def inverse(a):
    if a == [0]:  # the library assumes that it is not
        raise NotImplementedError
    return on_field(f3m.inverse)(a)


def pair(P, Q):
    if not P or not Q:  # it takes coordinates, so it cannot be given the point at infinity
        raise NotImplementedError
    return tower_ints(eta.pairing(*map(planes, P + Q)))


OPERATIONS = {
    "field.add": on_field(into_zero(f3m.add, f3m.zero)),
    "field.sub": on_field(into_zero(f3m.sub, f3m.zero)),
    "field.neg": on_field(into_zero(f3m.neg, f3m.zero)),
    "field.mul": on_field(f3m.mult),
    "field.frobenius": on_field(f3m.cubic),
    "field.inverse": inverse,
    "tower.add": on_tower(into_zero(f36m.add, f36m.zero)),
    "tower.sub": on_tower(into_zero(f36m.sub, f36m.zero)),
    "tower.mul": on_tower(f36m.mult),
    "tower.frobenius": on_tower(f36m.cubic),
    "g1.add": lambda P, Q: point_ints(ecc.add(point(P), point(Q))),
    "g1.mul": lambda P, k: point_ints(ecc.scalar_mult(k, point(P))),
    "gt.mul": on_tower(f36m.mult),
    "gt.pow": lambda a, k: tower_ints(f36m.power(tower(a), k)),
    "pair": pair,
}


def greet(request):
    numbers = request["numbers"]
    if [int(n, 16) for n in numbers["modulus"]] != MODULUS or numbers["curve"][4] != ["0x1"]:
        return {"error": "this driver has only ss3-97"}, {}
    eta.init(151)
    return {"name": "tate_bilinear_pairing", "convention": {"power": hex(3**146)}}, OPERATIONS


if __name__ == "__main__":
    serve(greet)
