/* The kernels of a sliced field, as a template over the vector unit.
 *
 * The includer defines VECTOR_WORDS, TARGET, the table's name KERNELS, and SETTLE(v), which makes
 * the compiler compute v at that point, so that it cannot regroup the operations of an addition.
 */
#include "sliced_field.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define KERNEL static TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef pbc_word vector __attribute__((vector_size(8 * VECTOR_WORDS), may_alias));
typedef struct __attribute__((may_alias)) {
    vector nonzero, sign;
} digit;

/* Six operations, whatever the sign of a zero. `flip` marks where b is non-zero and the sum's sign
 * is not a's: the two are equal, or a is zero and has the other sign. */
INLINE digit plus_or_minus(digit a, digit b, bool minus) {
    vector flip = b.sign ^ a.sign;
    SETTLE(flip);
    flip ^= a.nonzero;
    SETTLE(flip);
    flip = (minus ? ~flip : flip) & b.nonzero;
    digit sum = {(a.nonzero ^ b.nonzero) | flip, a.sign ^ flip};
    SETTLE(sum.nonzero);
    SETTLE(sum.sign);
    return sum;
}

INLINE digit plus(digit a, digit b) {
    return plus_or_minus(a, b, false);
}

INLINE digit minus(digit a, digit b) {
    return plus_or_minus(a, b, true);
}

INLINE digit times(digit a, digit b) {
    digit product = {a.nonzero & b.nonzero, a.sign ^ b.sign};
    SETTLE(product.nonzero);
    SETTLE(product.sign);
    return product;
}

/* Field by field, so that no compiler copies a whole structure through the stack. */
INLINE digit peek(const digit *from) {
    return (digit){from->nonzero, from->sign};
}

/* Into registers. gcc would rather load a vector again for each use, and loads are the limit. */
INLINE digit get(const digit *from) {
    digit a = peek(from);
    SETTLE(a.nonzero);
    SETTLE(a.sign);
    return a;
}

INLINE void put(digit *to, digit a) {
    to->nonzero = a.nonzero;
    to->sign = a.sign;
}

KERNEL void add(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        put((digit *)out + i, plus(get((const digit *)a + i), get((const digit *)b + i)));
}

KERNEL void sub(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        put((digit *)out + i, minus(get((const digit *)a + i), get((const digit *)b + i)));
}

KERNEL void neg(pbc_word *out, const pbc_word *a, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digit d = get((const digit *)a + i);
        put((digit *)out + i, (digit){d.nonzero, ~d.sign});
    }
}

KERNEL void choose(pbc_word *out, const pbc_word *a, const pbc_word *mask, size_t count) {
    vector chosen, *to = (vector *)out;
    memcpy(&chosen, mask, sizeof chosen);
    for (size_t i = 0; i < 2 * count; i++) to[i] ^= (to[i] ^ ((const vector *)a)[i]) & chosen;
}

KERNEL void apply(pbc_word *out, const uint16_t *map, const pbc_word *in, size_t rows) {
    const digit *a = (const digit *)in;
    for (digit *to = (digit *)out; rows--; to++) {
        const uint16_t *added = map + 2 + map[0], *end = added + map[1];
        digit sum = {{0}, {0}};
        map += 2;
        if (map != added) sum = get(a + *map++);
        while (map != added) sum = plus(sum, get(a + *map++));
        while (map != end) sum = minus(sum, get(a + *map++));
        put(to, sum);
    }
}

/* Column by column, with up to six digits of a in registers. */
INLINE void schoolbook(digit *out, const digit *a, const digit *b, const int n) {
    enum { HELD = 6 };
    digit held[HELD];
    const int held_count = n <= HELD ? n : HELD - 1;
    UNROLLED for (int i = 0; i < held_count; i++) held[i] = get(a + i);
    UNROLLED for (int k = 0; k < 2 * n - 1; k++) {
        const int first = k < n ? 0 : k - n + 1;
        digit sum = {{0}, {0}};
        UNROLLED for (int i = 0; i < n; i++) {
            if (i < first || i > k) continue;
            digit term = times(i < held_count ? held[i] : peek(a + i), peek(b + k - i));
            sum = i == first ? term : plus(sum, term);
        }
        put(out + k, sum);
    }
}

/* Eight operations a term make this quicker than Karatsuba's method up to seven digits. */
enum { SCHOOLBOOK_LIMIT = 7 };

KERNEL __attribute__((noinline)) void short_product(digit *out, const digit *a, const digit *b,
                                                    size_t n) {
    switch (n) {
    case 2: schoolbook(out, a, b, 2); break;
    case 3: schoolbook(out, a, b, 3); break;
    case 4: schoolbook(out, a, b, 4); break;
    case 5: schoolbook(out, a, b, 5); break;
    case 6: schoolbook(out, a, b, 6); break;
    default: schoolbook(out, a, b, 7); break;
    }
}

KERNEL void karatsuba(digit *out, const digit *a, const digit *b, size_t n, digit *room);

INLINE void any_product(digit *out, const digit *a, const digit *b, size_t n, digit *room) {
    if (n <= SCHOOLBOOK_LIMIT)
        short_product(out, a, b, n);
    else
        karatsuba(out, a, b, n, room);
}

/* With L, M and H the products of the low halves, the sums and the high halves, the middle two
 * quarters share the term L1 - H0: Bernstein's refinement, in "Batch binary Edwards". */
KERNEL void karatsuba(digit *out, const digit *a, const digit *b, size_t n, digit *room) {
    size_t low = (n + 1) / 2, high = n - low;
    digit *a_sum = out, *b_sum = out + low, *middle = room;
    room += 2 * low;
    for (size_t i = 0; i < high; i++) {
        put(a_sum + i, plus(get(a + i), get(a + low + i)));
        put(b_sum + i, plus(get(b + i), get(b + low + i)));
    }
    if (high < low) {
        put(a_sum + high, get(a + high));
        put(b_sum + high, get(b + high));
    }
    any_product(middle, a_sum, b_sum, low, room);
    any_product(out, a, b, low, room);
    any_product(out + 2 * low, a + low, b + low, high, room);

    digit *L0 = out, *L1 = L0 + low, *H0 = L1 + low, *H1 = H0 + low, *M1 = middle + low;
    size_t i = 0, top_length = 2 * high - 1 - low;
    for (; i < low - 1; i++) {
        digit shared = minus(get(L1 + i), get(H0 + i)), upper = get(M1 + i);
        if (i < top_length) upper = minus(upper, get(H1 + i));
        put(L1 + i, plus(minus(get(middle + i), get(L0 + i)), shared));
        put(H0 + i, minus(upper, shared));
    }
    put(L1 + i, minus(minus(get(middle + i), get(L0 + i)), get(H0 + i)));
}

KERNEL void product(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t n, pbc_word *room) {
    any_product((digit *)out, (const digit *)a, (const digit *)b, n, (digit *)room);
}

const sliced_kernels KERNELS = {VECTOR_WORDS, add, sub, neg, choose, apply, product};
