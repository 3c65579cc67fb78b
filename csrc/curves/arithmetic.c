#include "arithmetic.h"

#include <stdlib.h>

bool fe_is_quadratic(const pbc_field *F) {
    return F->base && F->rank == 2 * F->base->rank && F->ground->small_p != 2 && fe_is_binomial(F);
}

void fe_half_conjugate(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    if (!fe_is_quadratic(F)) {
        fe_frobenius_q(F, out, a, F->rank / 2);
        return;
    }
    const pbc_field *K = F->base;
    if (out != a) fe_copy(K, out, a);
    fe_neg(K, out + K->words, a + K->words);
}

static bool is_own_inverse(const pbc_field *F, const pbc_word *a) {
    return fe_is_zero(F, a) || fe_is_one(F, a);
}

/* Montgomery's trick. */
int fe_invert_many(const pbc_field *F, pbc_word *elements, size_t stride, size_t count) {
    size_t first = 0, n = F->words;
    while (first < count && is_own_inverse(F, elements + first * stride)) first++;
    if (first == count) return 0;
    pbc_word *products = malloc((count - first) * n * sizeof *products), *product = products;
    if (!products) return -1;

    fe_copy(F, product, elements + first * stride);
    for (size_t i = first + 1; i < count; i++) {
        if (is_own_inverse(F, elements + i * stride)) continue;
        fe_mul(F, product + n, product, elements + i * stride);
        product += n;
    }
    FE(F, inverse);
    fe_inverse(F, inverse, product);
    for (size_t i = count - 1; i > first; i--) {
        pbc_word *element = elements + i * stride;
        if (is_own_inverse(F, element)) continue;
        product -= n;
        fe_mul(F, product, product, inverse);
        fe_mul(F, inverse, inverse, element);
        fe_copy(F, element, product);
    }
    fe_copy(F, elements + first * stride, inverse);
    free(products);
    return 0;
}

/* An extension takes a norm, then inverts in the ground, whose products are cheaper. */
double fe_inversion_cost(const pbc_field *F) {
    double in_ground = F->ground->small_p ? 15 : 80;
    return F->rank == 1 ? in_ground : 3 + in_ground / (double)(F->rank * (F->rank + 1) / 2);
}
