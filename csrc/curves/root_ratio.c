#include "root_ratio.h"

size_t root_ratio_storage_words(const pbc_field *F) {
    return F->ground->words + F->ground->coefficient_size / sizeof(pbc_word) + 1;
}

/* out = a^((p - 3)/4) in F_p, so that a out^2 is a's Legendre symbol. Says if a is a square. */
static bool inverse_root(const root_ratio *roots, pbc_word *out, const pbc_word *a) {
    const pbc_field *K = roots->field->ground;
    FE(K, symbol);
    pbc_fe_pow(K, out, a, roots->exponent, K->coefficient_size);
    fe_square(K, symbol, out);
    fe_mul(K, symbol, symbol, a);
    return fe_is_one(K, symbol) || fe_is_zero(K, symbol);
}

/* A root in F_p of a, or else of -a. */
static bool signed_root(const root_ratio *roots, pbc_word *out, const pbc_word *a) {
    bool is_square = inverse_root(roots, out, a);
    fe_mul(roots->field->ground, out, out, a);
    return is_square;
}

static void gaussian_norm(const pbc_field *K, pbc_word *out, const pbc_word *a) {
    FE(K, t);
    fe_square(K, t, a + K->words);
    fe_square(K, out, a);
    fe_add(K, out, out, t);
}

static bool is_gaussian(const pbc_field *F) {
    if (F->rank != 2 || !fe_is_quadratic(F)) return false;
    const pbc_field *K = F->base;
    FE(K, t);
    fe_mul_nonresidue(F, t, K->one);
    fe_add(K, t, t, K->one);
    return fe_is_zero(K, t);
}

void root_ratio_init(root_ratio *roots, pbc_word *storage, const pbc_field *F,
                     const pbc_word *nonsquare) {
    const pbc_field *K = F->ground;
    uint8_t *exponent = (uint8_t *)(storage + K->words);
    *roots = (root_ratio){F, ROOT_GENERAL, exponent, nonsquare, storage};
    if (K->order[0] % 4 != 3 || (F != K && !is_gaussian(F))) return;

    roots->method = F == K ? ROOT_PRIME : ROOT_GAUSSIAN;
    for (size_t i = 0; i < K->coefficient_size; i++)
        exponent[i] = (uint8_t)(K->order[i] >> 2 | K->order[i + 1] << 6);
    if (!nonsquare) return;
    FE(K, norm);
    if (F == K) fe_copy(K, norm, nonsquare);
    else gaussian_norm(K, norm, nonsquare);
    signed_root(roots, storage, norm);
}

static bool general_root(const root_ratio *roots, pbc_word *out, const pbc_word *u,
                         const pbc_word *v) {
    const pbc_field *F = roots->field;
    FE(F, ratio);
    fe_inverse(F, ratio, v);
    fe_mul(F, ratio, ratio, u);
    if (F->sqrt(F, out, ratio)) return true;
    if (roots->nonsquare) {
        fe_mul(F, ratio, ratio, roots->nonsquare);
        F->sqrt(F, out, ratio);
    }
    return false;
}

/* u (uv)^((p - 3)/4) squares to u/v or to -u/v. */
static bool prime_root(const root_ratio *roots, pbc_word *out, const pbc_word *u,
                       const pbc_word *v) {
    const pbc_field *F = roots->field;
    FE(F, product);
    fe_mul(F, product, u, v);
    bool is_square = inverse_root(roots, out, product);
    fe_mul(F, out, out, u);
    if (!is_square && roots->nonsquare) fe_mul(F, out, out, roots->correction);
    return is_square;
}

/* Write u/v as (a0 + a1 i)/n with n in F_p, and let s^2 = a0^2 + a1^2. The root x + y i has
 * 2 n x y = a1, and (a0 + s)/(2n) is x^2 or -y^2, so one inverse root gives both parts. */
static bool gaussian_root(const root_ratio *roots, pbc_word *out, const pbc_word *u,
                          const pbc_word *v) {
    const pbc_field *F = roots->field, *K = F->base;
    FE(F, a);
    FE(K, s);
    FE(K, t);
    FE(K, sum);
    pbc_word *a0 = a, *a1 = a + K->words, *x = out, *y = out + K->words;
    fe_half_conjugate(F, a, v);
    fe_mul(F, a, a, u);
    gaussian_norm(K, t, a);
    bool is_square = signed_root(roots, s, t);
    if (!is_square) {
        if (!roots->nonsquare) return false;
        fe_mul(F, a, a, roots->nonsquare);
        fe_mul(K, s, s, roots->correction);
    }

    fe_add(K, sum, a0, s);
    if (fe_is_zero(K, sum)) fe_sub(K, sum, a0, s);
    gaussian_norm(K, s, v);
    fe_add(K, s, s, s);
    fe_mul(K, s, s, sum);
    if (inverse_root(roots, t, s)) {
        fe_mul(K, x, sum, t);
        fe_mul(K, y, a1, t);
    } else {
        fe_mul(K, y, sum, t);
        fe_mul(K, x, a1, t);
        fe_neg(K, x, x);
    }
    return is_square;
}

bool root_of_ratio(const root_ratio *roots, pbc_word *out, const pbc_word *u, const pbc_word *v) {
    switch (roots->method) {
    case ROOT_PRIME: return prime_root(roots, out, u, v);
    case ROOT_GAUSSIAN: return gaussian_root(roots, out, u, v);
    default: return general_root(roots, out, u, v);
    }
}
