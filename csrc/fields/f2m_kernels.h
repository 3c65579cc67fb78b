/* Multiplication in F_2^m, as a template over the carry-less product of two words.
 *
 * The includer defines TARGET as for small_kernels.h. After including this it defines the
 * functions that are only declared here. A block is a vector of two words.
 */
#define PLANES 1
#define LANES 2
#include "f2m_field.h"
#include "small_kernels.h"

enum { MAX_BLOCKS = SMALL_MAX_BINARY_DEGREE / 128 + 1, MAX_UNROLLED = 5 };

INLINE vector multiply_lows(vector a, vector b);  /* a[0] b[0] */
INLINE vector multiply_highs(vector a, vector b); /* a[1] b[1] */
INLINE vector multiply_across(vector a);          /* a[0] a[1] */
INLINE vector square_low(vector a);
INLINE vector square_high(vector a);

/* The two blocks of a product, and both their Karatsuba sums. */
typedef struct {
    vector a, b, sums;
} operands;

/* Karatsuba's three products, which can be summed before they are recombined. */
typedef struct {
    vector low, high, sums;
} partial;

INLINE partial partial_product(operands x) {
    return (partial){multiply_lows(x.a, x.b), multiply_highs(x.a, x.b), multiply_across(x.sums)};
}

INLINE partial partial_sum(partial x, partial y) {
    return (partial){x.low ^ y.low, x.high ^ y.high, x.sums ^ y.sums};
}

/* n(n + 1)/2 block products, from a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j:
 * Weimerskirch and Paar, "Generalizations of the Karatsuba algorithm for efficient
 * implementations". n is a constant up to MAX_UNROLLED. */
INLINE void multiply_unrolled(vector *out, const pbc_word *a, const pbc_word *b, int n) {
    operands x[MAX_UNROLLED];
    partial diagonal[MAX_UNROLLED], running = {0};
    UNROLLED for (int i = 0; i < n; i++) {
        vector u = vector_load(a + 2 * i), v = vector_load(b + 2 * i);
        x[i] = (operands){u, v, (vector){u[0], v[0]} ^ (vector){u[1], v[1]}};
    }
    vector carry = {0};
    UNROLLED for (int k = 0; k < 2 * n - 1; k++) {
        if (k < n) diagonal[k] = partial_product(x[k]);
        partial column = running = partial_sum(running, diagonal[k % n]);
        UNROLLED for (int i = 0; i < n; i++) {
            int j = k - i;
            if (j <= i || j >= n) continue;
            operands sum = {x[i].a ^ x[j].a, x[i].b ^ x[j].b, x[i].sums ^ x[j].sums};
            column = partial_sum(column, partial_product(sum));
        }
        vector middle = column.sums ^ column.low ^ column.high;
        out[k] = carry ^ column.low ^ (vector){0, middle[0]};
        carry = column.high ^ (vector){middle[1], 0};
    }
    out[2 * n - 1] = carry;
}

INLINE void multiply_short(pbc_word *out, const pbc_word *a, const pbc_word *b, int n) {
    vector blocks[2 * MAX_UNROLLED];
    multiply_unrolled(blocks, a, b, n);
    UNROLLED for (int i = 0; i < 2 * n; i++) vector_store(out + 2 * i, blocks[i]);
}

KERNEL void multiply(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t blocks);

KERNEL __attribute__((noinline)) void karatsuba(pbc_word *out, const pbc_word *a,
                                                const pbc_word *b, size_t blocks) {
    size_t low = 2 * (blocks - blocks / 2), high = 2 * blocks - low; /* in words */
    pbc_word a_sum[MAX_BLOCKS + 1], b_sum[MAX_BLOCKS + 1], middle[2 * MAX_BLOCKS + 2];
    for (size_t i = 0; i < low; i += 2) {
        vector u = vector_load(a + i), v = vector_load(b + i);
        if (i < high) u ^= vector_load(a + low + i), v ^= vector_load(b + low + i);
        vector_store(a_sum + i, u);
        vector_store(b_sum + i, v);
    }
    multiply(out, a, b, low / 2);
    multiply(out + 2 * low, a + low, b + low, high / 2);
    multiply(middle, a_sum, b_sum, low / 2);
    for (size_t i = 0; i < low; i += 2) {
        vector shared = vector_load(out + low + i) ^ vector_load(out + 2 * low + i);
        vector top = low + i < 2 * high ? vector_load(out + 3 * low + i) : (vector){0};
        vector_store(out + low + i, shared ^ vector_load(out + i) ^ vector_load(middle + i));
        vector_store(out + 2 * low + i, shared ^ top ^ vector_load(middle + low + i));
    }
}

KERNEL void multiply(pbc_word *out, const pbc_word *a, const pbc_word *b, size_t blocks) {
    switch (blocks) {
    case 1: multiply_short(out, a, b, 1); break;
    case 2: multiply_short(out, a, b, 2); break;
    case 3: multiply_short(out, a, b, 3); break;
    case 4: multiply_short(out, a, b, 4); break;
    case 5: multiply_short(out, a, b, 5); break;
    default: karatsuba(out, a, b, blocks);
    }
}

KERNEL void mul_wide(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    multiply(out, a, b, F->words / 2);
}

KERNEL void square_wide(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    for (size_t i = 0, words = F->words; i < words; i += 2) {
        vector block = vector_load(a + i);
        vector_store(out + 2 * i, square_low(block));
        vector_store(out + 2 * i + 2, square_high(block));
    }
}

KERNEL void mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    _Alignas(vector) pbc_word wide[4 * MAX_BLOCKS];
    mul_wide(F, wide, a, b);
    reduce(F, out, wide);
}

KERNEL void square(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    _Alignas(vector) pbc_word wide[4 * MAX_BLOCKS];
    square_wide(F, wide, a);
    reduce(F, out, wide);
}

static void install_kernels(small_field *S) {
    pbc_field *F = &S->field;
    small_field_set_layout(S, LANES, 1);
    install_linear_kernels(S);
    F->mul = mul;
    F->square = square;
    F->mul_wide = mul_wide;
    F->square_wide = square_wide;
}
