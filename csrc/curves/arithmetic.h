/* Field operations that curves and pairings build from the field protocol.
 *
 * Costs in comments count products (M), squares (S) and inversions (I).
 */
#ifndef PBC_ARITHMETIC_H
#define PBC_ARITHMETIC_H

#include "../fields/extension.h"

/* A temporary unreduced product. */
#define UNREDUCED(F, name) pbc_word name[(F)->wide_words]

static inline void wide_mul(const pbc_field *F, pbc_word *out, const pbc_word *a,
                            const pbc_word *b) {
    F->mul_wide(F, out, a, b);
}

static inline void wide_square(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    F->square_wide(F, out, a);
}

static inline void wide_add(const pbc_field *F, pbc_word *out, const pbc_word *a,
                            const pbc_word *b) {
    F->add_wide(F->context, out, a, b, F->rank);
}

static inline void wide_sub(const pbc_field *F, pbc_word *out, const pbc_word *a,
                            const pbc_word *b) {
    F->sub_wide(F->context, out, a, b, F->rank);
}

static inline void wide_reduce(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    F->reduce(F, out, a);
}

static inline bool fe_is_one(const pbc_field *F, const pbc_word *a) {
    return fe_equal(F, a, F->one);
}

/* Whether a lies in the level K of F's tower. */
static inline bool fe_in_subfield(const pbc_field *F, const pbc_word *a, const pbc_field *K) {
    for (size_t i = K->words; i < F->words; i++)
        if (a[i]) return false;
    return true;
}

/* a c, for c in the level K of F's tower. `out` must not hold c. */
static inline void fe_mul_subfield(const pbc_field *F, pbc_word *out, const pbc_word *a,
                                   const pbc_field *K, const pbc_word *c) {
    for (size_t i = 0; i < F->words; i += K->words) fe_mul(K, out + i, a + i, c);
}

/* a b - c d, with one reduction. */
static inline void fe_cross(const pbc_field *F, pbc_word *out, const pbc_word *a,
                            const pbc_word *b, const pbc_word *c, const pbc_word *d) {
    UNREDUCED(F, left);
    UNREDUCED(F, right);
    wide_mul(F, left, a, b);
    wide_mul(F, right, c, d);
    wide_sub(F, left, left, right);
    wide_reduce(F, out, left);
}

/* Whether F is K[w] with w^2 in K, in odd characteristic. */
bool fe_is_quadratic(const pbc_field *F);
/* The conjugate over the half field, for F of even rank. */
void fe_half_conjugate(const pbc_field *F, pbc_word *out, const pbc_word *a);
/* Inverts `count` elements that lie `stride` words apart, in place. Zeros and ones cost nothing,
 * and the others 3M each and one shared inversion. Returns 0, or -1 when memory runs out. */
int fe_invert_many(const pbc_field *F, pbc_word *elements, size_t stride, size_t count);
/* Roughly how many products of F take as long as an inversion. */
double fe_inversion_cost(const pbc_field *F);

#endif
