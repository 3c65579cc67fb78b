/* Multiplication and cubing in F_3^m for any m, as a template over the vector unit.
 *
 * The includer defines LANES and TARGET as for small_kernels.h, and AND_NOT(a, b) = ~a & b.
 * After including this it defines the two functions that are only declared here.
 */
#define PLANES 2
#include "f3m_field.h"
#include "small_kernels.h"

enum { MAX_PLANE = SMALL_MAX_WORDS / 2 };

/* The last word of `below`, then all but the last word of `a`. */
INLINE vector words_up(vector a, vector below);
/* Moves bit i of each plane of a to bit 3i. The planes of `out` are 3 * plane words apart. */
INLINE void spread(pbc_word *out, const pbc_word *a, size_t plane);

/* One vector of a polynomial times x^bits, given the vector below it, for 0 < bits < 64. */
INLINE digits digits_up(digits a, digits below, int bits) {
    return (digits){a.ones << bits | words_up(a.ones, below.ones) >> (64 - bits),
                    a.twos << bits | words_up(a.twos, below.twos) >> (64 - bits)};
}

/* Row c + 3d is (c + dx) a. Each plane is `stride` words long and ends in a vector of zeros. */
INLINE void build_rows(pbc_word *rows, size_t stride, const pbc_word *a, size_t plane) {
    digits below = ZERO_DIGITS;
    vector_store(rows - LANES, ZERO_DIGITS.ones);
    for (size_t i = 0; i < plane; i += LANES) {
        digits once = digits_load(a + i, plane), shifted = digits_up(once, below, 1);
        digits sum = digits_add(shifted, once), difference = digits_add(shifted, digits_neg(once));
        const digits multiples[9] = {
            ZERO_DIGITS,         once,                   digits_neg(once),
            shifted,             sum,                    difference,
            digits_neg(shifted), digits_neg(difference), digits_neg(sum),
        };
        UNROLLED for (size_t r = 0; r < 9; r++)
            digits_store(rows + 2 * r * stride + i, stride, multiples[r]);
        below = once;
    }
    UNROLLED for (size_t r = 0; r < 9; r++)
        digits_store(rows + 2 * r * stride + plane, stride, ZERO_DIGITS);
}

/* Reads the low two bits of each byte in base 3. */
INLINE vector low_pairs(vector bits) {
    const pbc_word each_byte = UINT64_C(0x0101010101010101);
    return (bits & 3 * each_byte) + (bits >> 1 & each_byte);
}

/* A comb with two-digit windows. Byte j of b holds four windows, and each picks a row to add,
 * moved up by j bytes, to its own accumulator. The zeros around a row make that move an unaligned
 * load. The product is made one vector at a time, so the accumulators stay in registers. */
INLINE void comb(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t m, size_t plane) {
    _Alignas(64) pbc_word table[LANES + 18 * (MAX_PLANE + LANES)];
    _Alignas(vector) uint8_t windows[4][8 * MAX_PLANE];
    size_t stride = plane + LANES;
    build_rows(table + LANES, stride, a, plane);
    for (size_t i = 0; i < plane; i += LANES) {
        digits d = digits_load(b + i, plane);
        UNROLLED for (int k = 0; k < 4; k++)
            vector_store(windows[k] + 8 * i,
                         low_pairs(d.ones >> 2 * k) + (low_pairs(d.twos >> 2 * k) << 1));
    }

    size_t b_size = (m + 7) / 8, row_size = m / 8 + 1;
    digits below[4] = {ZERO_DIGITS, ZERO_DIGITS, ZERO_DIGITS, ZERO_DIGITS};
    for (size_t i = 0; i < 2 * plane; i += LANES) {
        size_t start = 8 * i < row_size ? 0 : 8 * i - row_size + 1;
        size_t end = 8 * i + VECTOR_BYTES < b_size ? 8 * i + VECTOR_BYTES : b_size;
        digits sums[4] = {ZERO_DIGITS, ZERO_DIGITS, ZERO_DIGITS, ZERO_DIGITS};
        for (size_t j = start; j < end; j++) {
            const uint8_t *rows = (const uint8_t *)table + (VECTOR_BYTES + 8 * i - j);
            UNROLLED for (int k = 0; k < 4; k++) {
                digits row = digits_load(rows + windows[k][j] * 16 * stride, stride);
                sums[k] = digits_add(sums[k], row);
            }
        }
        UNROLLED for (int k = 1; k < 4; k++) {
            sums[0] = digits_add(sums[0], digits_up(sums[k], below[k], 2 * k));
            below[k] = sums[k];
        }
        digits_store(out + i, 2 * plane, sums[0]);
    }
}

/* The commonest lengths get constant strides. */
KERNEL void mul_wide(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    size_t plane = small_field_of(F)->plane, m = F->ground_degree;
    if (plane == LANES)
        comb(out, a, b, m, LANES);
    else if (plane == 2 * LANES)
        comb(out, a, b, m, 2 * LANES);
    else
        comb(out, a, b, m, plane);
}

KERNEL void mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    _Alignas(vector) pbc_word wide[2 * SMALL_MAX_WORDS];
    mul_wide(F, wide, a, b);
    reduce(F, out, wide);
}

KERNEL void cube(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    const small_field *S = small_field_of(F);
    size_t m = F->ground_degree, plane = S->plane;
    _Alignas(vector) pbc_word triple[3 * SMALL_MAX_WORDS], high[SMALL_MAX_WORDS];
    spread(triple, a, plane);
    fold(S, high, (slice){triple, 3 * plane, m}, (slice){triple, 3 * plane, 2 * m});
    fold(S, out, (slice){triple, 3 * plane, 0}, (slice){high, plane, 0});
}

static void install_kernels(f3m_field *T) {
    pbc_field *F = &T->small.field;
    install_linear_kernels(&T->small);
    F->mul = mul;
    F->mul_wide = mul_wide;
    F->cube = cube;
}
