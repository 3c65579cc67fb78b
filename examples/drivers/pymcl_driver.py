"""mcl, through pymcl, on bls12-381.

pbctool crosscheck bls12-381 -- python pymcl_driver.py
"""

import operator

from pymcl import G1, G2, GT, Fr, pairing, r
from serve import Rejected, serve


def build(group, ints):
    """mcl's text: 0 for infinity, 1 and then the coordinates for any other point."""
    words = ints if group is GT else [1, *ints] if ints else [0]
    try:
        return group(" ".join(map(str, words)))
    except (RuntimeError, ValueError):  # mcl checks the range, the curve and the subgroup
        raise Rejected from None


def ints_of(x):
    return [int(word) for word in str(x).split()[0 if isinstance(x, GT) else 1 :]]


def scalar(k):
    return Fr(str(k % r))


def lifted(group, function):
    return lambda *inputs: ints_of(function(*(build(group, ints) for ints in inputs)))


def point_operations(name, group):
    return {
        f"{name}.add": lifted(group, operator.add),
        f"{name}.neg": lifted(group, operator.neg),
        f"{name}.double": lifted(group, lambda P: P + P),
        f"{name}.mul": lambda P, k: ints_of(build(group, P) * scalar(k)),
        f"{name}.validate": lambda P: build(group, P) is not None,
    }


def pair(P, Q):
    return pairing(build(G1, P), build(G2, Q))


OPERATIONS = {
    **point_operations("g1", G1),
    **point_operations("g2", G2),
    "gt.mul": lifted(GT, operator.mul),
    "gt.inverse": lifted(GT, operator.invert),
    "gt.pow": lambda a, k: ints_of(build(GT, a) ** scalar(k)),
    "pair": lambda P, Q: ints_of(pair(P, Q)),
    "pair.product": lambda P, Q, R, S: ints_of(pair(P, Q) * pair(R, S)),
    "pair.check": lambda P, Q, R, S: (pair(P, Q) * pair(R, S)).is_one(),
}


def greet(request):
    if int(request["numbers"]["r"], 16) != r:
        return {"error": "pymcl has only bls12-381"}, {}
    return {"name": "pymcl", "convention": {"power": 3}}, OPERATIONS


if __name__ == "__main__":
    serve(greet)
