"""The functions of fp_kernels and fp2_kernels in prime.h, for one shape of p."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import products
import sums
from assembly import Routine, Words
from products import OUT, A, B, P
from sums import Shape

CONTEXT_OFFSET = 64  # of `context` in pbc_field
# Below these sizes, a square is no quicker than a product: unreduced, and interleaved.
MIN_SQUARE_WORDS, MIN_REDUCED_SQUARE_WORDS = 4, 7


class Frame:
    """A kernel's stack frame. It keeps the arguments, since cores overwrite every register.

    Arrays are named by `out`, `a`, `b`, `p` and `scratch`, and `bind` makes them addressable.
    """

    out, a, b, p = (Words(name) for name in ("out", "a", "b", "p"))
    scratch = Words("%rsp", 4)

    def __init__(self, routine: Routine) -> None:
        self.routine = routine

    @classmethod
    def slot(cls, array: Words) -> str:
        return Words("%rsp")[("out", "a", "b", "p").index(array.register)]

    def bind(self, register: Words, array: Words) -> Words:
        if array.register == "%rsp":
            self.routine("lea", array[0], register.register)
        else:
            self.routine("mov", self.slot(array), register.register)
            if array.start:
                self.routine("add", f"${8 * array.start}", register.register)
        return register

    def call(self, core: Routine, out: Words, a: Words, b: Words | None = None) -> None:
        self.bind(OUT, out)
        self.bind(A, a)
        if b:
            self.bind(B, b)
        self.bind(P, self.p)
        self.routine.call(core)


def _take_arguments(r: Routine) -> None:
    """Moves the C arguments (F, out, a, b) to OUT, A, B, and the modulus to P."""
    r("mov", f"{CONTEXT_OFFSET}(%rdi)", "%rax")
    r("mov", "%rsi", OUT.register)
    r("mov", "%rdx", A.register)
    r("mov", "%rcx", B.register)
    r("mov", "%rax", P.register)


@contextmanager
def _frame(r: Routine, scratch_words: int) -> Iterator[Frame]:
    """On entry OUT, A, B and P hold the arguments."""
    size = f"${8 * (Frame.scratch.start + scratch_words)}"
    _take_arguments(r)
    r("sub", size, "%rsp")
    for register, array in ((OUT, Frame.out), (A, Frame.a), (B, Frame.b), (P, Frame.p)):
        r("mov", register.register, Frame.slot(array))
    yield Frame(r)
    r("add", size, "%rsp")


class Kernels:
    """Each public method writes the kernel of that name into the routine `r`."""

    def __init__(self, shape: Shape) -> None:
        self._shape, self._n = shape, shape.n
        self._multiply = self._square = products.multiply(shape.n)
        if shape.fits_registers and shape.n >= MIN_SQUARE_WORDS:
            self._square = products.square(shape.n)
        self._reduce = products.reduce(shape)
        self.cores = [self._multiply, self._square, self._reduce]
        self._interleaved = None
        if shape.roomy and shape.n <= products.MAX_INTERLEAVED_WORDS:
            self._interleaved = products.interleaved(shape)
            self.cores.append(self._interleaved)

    def _vector(self, r: Routine, operation: Callable[..., None], low: int, negate: bool) -> None:
        """The arguments are (modulus, out, a, b, count). The count waits in the red zone."""
        p, out, a, b = map(Words, ("%rdi", "%rsi", "%rdx", "%rcx"))
        r("mov", "%r8", "-8(%rsp)")
        r("1:")
        operands = (p + sums.ZERO, a) if negate else (a, b)
        operation(r, self._shape, out, *operands, p, low)
        for array in (out, a, b):
            r("add", f"${8 * (low + self._n)}", array.register)
        r("decq", "-8(%rsp)")
        r("jnz", "1b")

    def add(self, r: Routine) -> None:
        self._vector(r, sums.add, 0, negate=False)

    def sub(self, r: Routine) -> None:
        self._vector(r, sums.sub, 0, negate=False)

    def neg(self, r: Routine) -> None:
        self._vector(r, sums.sub, 0, negate=True)

    def add_wide(self, r: Routine) -> None:
        self._vector(r, sums.add, self._n, negate=False)

    def sub_wide(self, r: Routine) -> None:
        self._vector(r, sums.sub, self._n, negate=False)

    def _reduced_product(self, f: Frame, out: Words, a: Words, b: Words, wide: Words) -> None:
        if self._interleaved:
            f.call(self._interleaved, out, a, b)
        else:
            f.call(self._multiply, wide, a, b)
            f.call(self._reduce, out, wide)

    def mul(self, r: Routine) -> None:
        if self._interleaved:
            _take_arguments(r)
            r.call(self._interleaved)
            return
        with _frame(r, 2 * self._n) as f:
            self._reduced_product(f, f.out, f.a, f.b, f.scratch)

    def square(self, r: Routine) -> None:
        r("mov", "%rdx", "%rcx")
        if self._interleaved and self._n < MIN_REDUCED_SQUARE_WORDS:
            self.mul(r)
            return
        with _frame(r, 2 * self._n) as f:
            f.call(self._square, f.scratch, f.a, f.b)
            f.call(self._reduce, f.out, f.scratch)

    def mul_wide(self, r: Routine) -> None:
        _take_arguments(r)
        r.call(self._multiply)

    def square_wide(self, r: Routine) -> None:
        r("mov", "%rdx", "%rcx")
        _take_arguments(r)
        r.call(self._square)

    def reduce(self, r: Routine) -> None:
        _take_arguments(r)
        r.call(self._reduce)

    def _karatsuba(self, f: Frame, real: Words) -> None:
        """The wide product in F_p2, written at `real`. Takes 4n words of scratch."""
        r, n, shape = f.routine, self._n, self._shape
        a_sum, b_sum, high = f.scratch, f.scratch + n, f.scratch + 2 * n
        sums.add_factor(r, shape, a_sum, A, A + n, P)
        sums.add_factor(r, shape, b_sum, B, B + n, P)
        f.call(self._multiply, real, f.a, f.b)
        f.call(self._multiply, high, f.a + n, f.b + n)
        f.call(self._multiply, real + 2 * n, a_sum, b_sum)
        real, p = f.bind(OUT, real), f.bind(P, f.p)
        imaginary = real + 2 * n
        if shape.roomy:  # the sums were exact, so this difference is not negative
            sums.sub_two(r, imaginary, real, high, 2 * n)
        else:
            sums.sub(r, shape, imaginary, imaginary, real, p, n)
            sums.sub(r, shape, imaginary, imaginary, high, p, n)
        sums.sub(r, shape, real, real, high, p, n)

    def _reduce_pair(self, f: Frame, wide: Words) -> None:
        f.call(self._reduce, f.out, wide)
        f.call(self._reduce, f.out + self._n, wide + 2 * self._n)

    def complex_mul(self, r: Routine) -> None:
        with _frame(r, 8 * self._n) as f:
            product = f.scratch + 4 * self._n
            self._karatsuba(f, product)
            self._reduce_pair(f, product)

    def complex_mul_wide(self, r: Routine) -> None:
        with _frame(r, 4 * self._n) as f:
            self._karatsuba(f, f.out)

    def complex_reduce(self, r: Routine) -> None:
        with _frame(r, 0) as f:
            self._reduce_pair(f, f.a)

    def _square_factors(self, f: Frame) -> tuple[Words, Words, Words]:
        """For (a0 + a1)(a0 - a1) + 2 a1 a0 i. Takes 3n words of scratch."""
        r, n, shape = f.routine, self._n, self._shape
        total, difference, twice = f.scratch, f.scratch + n, f.scratch + 2 * n
        sums.add_factor(r, shape, twice, A + n, A + n, P)
        sums.add_factor(r, shape, total, A, A + n, P)
        sums.sub(r, shape, difference, A, A + n, P)
        return total, difference, twice

    def complex_square(self, r: Routine) -> None:
        with _frame(r, 5 * self._n) as f:
            total, difference, twice = self._square_factors(f)
            wide = f.scratch + 3 * self._n
            self._reduced_product(f, f.out + self._n, twice, f.a, wide)
            self._reduced_product(f, f.out, total, difference, wide)

    def complex_square_wide(self, r: Routine) -> None:
        with _frame(r, 3 * self._n) as f:
            total, difference, twice = self._square_factors(f)
            f.call(self._multiply, f.out + 2 * self._n, twice, f.a)
            f.call(self._multiply, f.out, total, difference)

    def _times_one_plus_i(self, r: Routine, low: int) -> None:
        """(a0 - a1) + (a0 + a1) i. In place, a1 is first moved out of the way."""
        size = low + self._n
        stack = Words("%rsp")
        _take_arguments(r)
        r("sub", f"${8 * size}", "%rsp")
        r("lea", A[size], B.register)
        r("cmp", OUT.register, A.register)
        r("jne", "1f")
        for i in range(size):
            r("mov", B[i], "%rax")
            r("mov", "%rax", stack[i])
        r("mov", "%rsp", B.register)
        r("1:")
        sums.add(r, self._shape, OUT + size, A, B, P, low)
        sums.sub(r, self._shape, OUT, A, B, P, low)
        r("add", f"${8 * size}", "%rsp")

    def complex_times_one_plus_i(self, r: Routine) -> None:
        self._times_one_plus_i(r, 0)

    def complex_times_one_plus_i_wide(self, r: Routine) -> None:
        self._times_one_plus_i(r, self._n)
