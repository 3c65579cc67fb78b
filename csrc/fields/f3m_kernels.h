/* Multiplication and cubing in F_3^m for any m, as a template over the vector unit.
 *
 * The includer defines LANES, TARGET and SETTLE as for small_kernels.h.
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

/* The table holds the multiples of a by all polynomials with four coefficients. Read in balanced
 * ternary, those are the numbers from -LAST_ROW to LAST_ROW. Row v is only the first plane of its
 * multiple, since row -v is the second. Rows are `stride` words long and end in a zero vector. */
enum { LAST_ROW = 40 };

INLINE void store_row(pbc_word *row_zero, ptrdiff_t stride, int v, digits multiple) {
    vector_store(row_zero + v * stride, multiple.ones);
    vector_store(row_zero - v * stride, multiple.twos);
}

INLINE void build_rows(pbc_word *row_zero, ptrdiff_t stride, const pbc_word *a, size_t plane) {
    digits below = ZERO_DIGITS;
    for (size_t i = 0; i < plane; i += LANES) {
        pbc_word *column = row_zero + i;
        digits once = digits_load(a + i, plane);
        vector_store(column, ZERO_DIGITS.ones);
        store_row(column, stride, 1, once);
        UNROLLED for (int k = 1; k < 4; k++) {
            const int power = k == 1 ? 3 : k == 2 ? 9 : 27;
            digits top = digits_up(once, below, k);
            store_row(column, stride, power, top);
            UNROLLED for (int v = 1; v <= power / 2; v++) {
                digits rest = {vector_load(column + v * stride), vector_load(column - v * stride)};
                store_row(column, stride, power + v, digits_add(top, rest));
                store_row(column, stride, power - v, digits_add(top, digits_neg(rest)));
            }
        }
        below = once;
    }
    UNROLLED for (int v = -LAST_ROW; v <= LAST_ROW + 1; v++)
        vector_store(row_zero + v * stride - LANES, ZERO_DIGITS.ones);
}

#define EACH_BYTE(n) ((n) * UINT64_C(0x0101010101010101))

/* Reads the low four bits of each byte in base 3. */
INLINE vector low_nibbles(vector bits) {
    vector low = (bits & EACH_BYTE(3)) + (bits >> 1 & EACH_BYTE(1));
    vector high = (bits >> 2 & EACH_BYTE(3)) + (bits >> 3 & EACH_BYTE(1));
    return low + high + (high << 3);
}

/* A comb with four-digit windows. Byte j of b holds two windows, and each picks a row to add,
 * moved up by j bytes, to its own accumulator. The zeros around a row make that move an unaligned
 * load. The product is made one vector at a time, so the accumulators stay in registers. */
INLINE void comb(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t m, size_t plane) {
    _Alignas(64) pbc_word table[LANES + (2 * LAST_ROW + 1) * (MAX_PLANE + LANES)];
    _Alignas(vector) uint8_t windows[2][8 * MAX_PLANE]; /* row numbers, counted from the first */
    size_t stride = plane + LANES;
    for (size_t i = 0; i < plane; i += LANES) {
        digits d = digits_load(b + i, plane);
        UNROLLED for (int k = 0; k < 2; k++) {
            vector ones = low_nibbles(d.ones >> 4 * k), twos = low_nibbles(d.twos >> 4 * k);
            vector_store(windows[k] + 8 * i, ones + EACH_BYTE(LAST_ROW) - twos);
        }
    }
    build_rows(table + LANES + LAST_ROW * stride, (ptrdiff_t)stride, a, plane);

    size_t b_size = (m + 7) / 8, row_size = (m + 3 + 7) / 8;
    digits below = ZERO_DIGITS;
    for (size_t i = 0; i < 2 * plane; i += LANES) {
        size_t start = 8 * i < row_size ? 0 : 8 * i - row_size + 1;
        size_t end = 8 * i + VECTOR_BYTES < b_size ? 8 * i + VECTOR_BYTES : b_size;
        const uint8_t *first = (const uint8_t *)table + (VECTOR_BYTES + 8 * i - start);
        const uint8_t *last = first + 8 * stride * 2 * LAST_ROW;
        digits sums[2] = {ZERO_DIGITS, ZERO_DIGITS};
        for (size_t j = start; j < end; j++, first--, last--) {
            UNROLLED for (int k = 0; k < 2; k++) {
                size_t offset = 8 * stride * windows[k][j];
                digits row = {vector_load(first + offset), vector_load(last - offset)};
                sums[k] = digits_add(sums[k], row);
            }
        }
        digits_store(out + i, 2 * plane, digits_add(sums[0], digits_up(sums[1], below, 4)));
        below = sums[1];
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

INLINE void spread_and_fold(const small_field *S, size_t plane, pbc_word *out, const pbc_word *a) {
    size_t m = S->field.ground_degree;
    _Alignas(vector) pbc_word triple[3 * SMALL_MAX_WORDS], high[SMALL_MAX_WORDS];
    spread(triple, a, plane);
    fold(S, plane, high, (slice){triple, 3 * plane, m}, (slice){triple, 3 * plane, 2 * m});
    fold(S, plane, out, (slice){triple, 3 * plane, 0}, (slice){high, plane, 0});
}

KERNEL void cube(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    const small_field *S = small_field_of(F);
    if (S->plane == LANES)
        spread_and_fold(S, LANES, out, a);
    else
        spread_and_fold(S, S->plane, out, a);
}

static void install_kernels(f3m_field *T) {
    pbc_field *F = &T->small.field;
    small_field_set_layout(&T->small, LANES, 3); /* a row of the comb has m + 3 coefficients */
    install_linear_kernels(&T->small);
    F->mul = mul;
    F->mul_wide = mul_wide;
    F->cube = cube;
}
