"""Discrete logarithms modulo the small factors of a group's order. Groups are additive."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt, prod
from typing import Any


def prime_part(n: int, prime: int) -> int:
    """The largest power of the prime that divides n."""
    return prime * prime_part(n // prime, prime) if n % prime == 0 else 1


def prime_power_order(P: Any, prime: int) -> int:
    return 1 if P.is_identity else prime * prime_power_order(prime * P, prime)


def residues(
    pairs: Sequence[tuple[Any, Any]], order: int, primes: Sequence[int]
) -> dict[int, tuple[int, int]]:
    """{prime: (x mod power, power)}, from pairs (P, xP) in a group of this order."""
    smooth = prod(prime_part(order, prime) for prime in primes)
    pairs = [(order // smooth * P, order // smooth * Q) for P, Q in pairs]
    found = {}
    for prime in primes if pairs else ():
        others = smooth // prime_part(smooth, prime)
        power, index = max(
            (prime_power_order(others * P, prime), i) for i, (P, _) in enumerate(pairs)
        )
        base, image = (others * point for point in pairs[index])
        if power > 1 and (x := _logarithm(base, image, prime, power)) is not None:
            found[prime] = x, power
    return found


def _logarithm(base: Any, image: Any, prime: int, power: int) -> int | None:
    """One digit in base `prime` at a time, each by baby steps and giant steps."""
    unit, width = power // prime * base, isqrt(prime) + 1
    babies, stride = {}, 0 * unit
    for i in range(width):
        babies[stride] = i
        stride += unit
    x, place = 0, 1
    while place < power:
        target = power // (place * prime) * (image - x * base)
        for giant in range(width):
            if target in babies:
                x += (giant * width + babies[target]) % prime * place
                break
            target -= stride
        else:
            return None
        place *= prime
    return x
