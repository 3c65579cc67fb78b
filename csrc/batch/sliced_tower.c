#include "sliced_tower.h"

/* sigma becomes +-sigma, and rho becomes rho + t, where t = power m b. */
void sliced_tower_frobenius(const f3m6_workspace *W, pbc_word *out, const pbc_word *a,
                            size_t power) {
    const pbc_field *K = W->ground;
    size_t n = K->words, t = power * K->ground_degree * (W->b_is_one ? 1 : 2) % 3;
    memcpy(out, a, 6 * n * sizeof *out);
    if (t) {
        K->add(K->context, out, out, a + 4 * n, 2);
        (t == 1 ? K->add : K->sub)(K->context, out, out, a + 2 * n, 2);
        (t == 1 ? K->sub : K->add)(K->context, out + 2 * n, out + 2 * n, a + 4 * n, 2);
    }
    if (power % 2)
        for (size_t i = 1; i < 6; i += 2) fe_neg(K, out + i * n, out + i * n);
}

/* out = a b - c d, which uses two wide elements of the room. */
static void cross(const f3m6_workspace *W, pbc_word *out, const pbc_word *a, const pbc_word *b,
                  const pbc_word *c, const pbc_word *d) {
    const pbc_field *K = W->ground;
    pbc_word *left = W->room, *right = left + K->wide_words;
    K->mul_wide(K, left, a, b);
    K->mul_wide(K, right, c, d);
    K->sub_wide(K->context, left, left, right, 1);
    K->reduce(K, out, left);
}

/* Inverts a0 + a1 rho + a2 rho^2 in place, by Cramer's rule. With s = a0 + a2 and t = a1 + b a2,
 * multiplication by it has the columns (a0, a1, a2), (b a2, s, a1) and (b a1, t, s). */
static void invert_cubic(const f3m6_workspace *W, pbc_word *a0) {
    const pbc_field *K = W->ground;
    size_t n = K->words;
    pbc_word *a1 = a0 + 2 * n, *a2 = a1 + 2 * n;
    pbc_word *s = W->room + 2 * K->wide_words, *t = s + n, *cofactors = t + n;
    fe_add(K, s, a0, a2);
    (W->b_is_one ? fe_add : fe_sub)(K, t, a1, a2);
    cross(W, cofactors, s, s, a1, t);
    cross(W, cofactors + n, a2, t, a1, s);
    cross(W, cofactors + 2 * n, a1, a1, a2, s);

    fe_neg(K, s, a1);
    cross(W, t, a2, cofactors + n, s, cofactors + 2 * n);
    fe_mul(K, s, a0, cofactors);
    (W->b_is_one ? fe_add : fe_sub)(K, s, s, t);
    fe_inverse(K, s, s);
    for (size_t i = 0; i < 3; i++) fe_mul(K, a0 + 2 * i * n, cofactors + i * n, s);
}

/* The conjugate over the norm, which lies in F_3^3m. */
void sliced_tower_inverse(const f3m6_workspace *W, pbc_word *out, const pbc_word *a,
                          pbc_word *spare) {
    sliced_tower_frobenius(W, spare, a, 3);
    f3m6_mul_in(W, out, a, spare);
    invert_cubic(W, out);
    f3m6_mul_in(W, out, out, spare);
}
