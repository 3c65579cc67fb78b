/* Construction, inversion and the trace in F_2^m and F_3^m. */
#include "small_field.h"

#include <stdlib.h>

static unsigned tail_digit(unsigned p, const uint8_t *modulus, size_t i) {
    return (p - modulus[i]) % p;
}

static bool append_term(small_field *S, int shift, unsigned digit) {
    if (S->term_count == SMALL_MAX_TERMS) return false;
    S->terms[S->term_count++] = (small_term){shift, digit == 2, false};
    return true;
}

/* Fills `terms`, and says whether they fit. */
static bool plan_reduction(small_field *S, const uint8_t *modulus) {
    unsigned p = S->field.small_p;
    int m = (int)S->field.ground_degree;
    uint8_t u[SMALL_MAX_BINARY_DEGREE] = {0}; /* u[i] is the coefficient of x^-i */
    for (int i = 1; i < m; i++) u[i] = tail_digit(p, modulus, m - i);
    for (;;) {
        size_t first = S->term_count;
        for (int i = 1; i < m; i++)
            if (u[i] && !append_term(S, i, u[i])) return false;
        if (S->term_count == first) break;
        S->terms[S->term_count - 1].ends_factor = true;
        memset(u, 0, sizeof u);
        for (size_t i = first; i < S->term_count; i++) {
            for (size_t j = first; j < S->term_count; j++) {
                int shift = S->terms[i].shift + S->terms[j].shift;
                unsigned digit = S->terms[i].negative == S->terms[j].negative ? 1 : 2;
                if (shift < m) u[shift] = (u[shift] + digit) % p;
            }
        }
    }
    S->quotient_terms = S->term_count;
    for (int i = 0; i < m; i++)
        if (modulus[i] && !append_term(S, -i, tail_digit(p, modulus, i))) return false;
    return true;
}

static void set_order(small_field *S) {
    pbc_field *F = &S->field;
    size_t size = 1;
    S->order[0] = 1;
    for (size_t i = 0; i < F->ground_degree; i++) {
        unsigned carry = 0;
        for (size_t j = 0; j < size; j++) {
            carry += S->order[j] * F->small_p;
            S->order[j] = (uint8_t)carry;
            carry >>= 8;
        }
        if (carry) S->order[size++] = (uint8_t)carry;
    }
    F->order = S->order;
    F->coefficient_size = F->small_p == 2 ? (F->ground_degree + 7) / 8 : size;
}

/* Tr(x^i) is the i-th power sum of the modulus's roots: Newton's identities give it. */
static void set_traces(small_field *S, const uint8_t *modulus) {
    unsigned p = S->field.small_p;
    size_t m = S->field.ground_degree;
    uint8_t sums[SMALL_MAX_BINARY_DEGREE];
    sums[0] = m % p;
    for (size_t i = 1; i < m; i++) {
        size_t sum = i * modulus[m - i];
        for (size_t j = 1; j < i; j++) sum += modulus[m - i + j] * sums[j];
        sums[i] = (p - sum % p) % p;
    }
    for (size_t i = 0; i < m; i++) small_set_digit(S, S->traces, i, sums[i]);
}

unsigned pbc_fe_trace(const pbc_field *F, const pbc_word *a) {
    const small_field *S = small_field_of(F);
    unsigned planes = F->small_p - 1, sum = 0;
    for (unsigned i = 0; i < planes; i++) {
        for (unsigned j = 0; j < planes; j++) {
            const pbc_word *digits = a + i * S->plane, *traces = S->traces + j * S->plane;
            for (size_t k = 0; k < S->plane; k++)
                sum += (i + 1) * (j + 1) * __builtin_popcountll(digits[k] & traces[k]);
        }
    }
    return sum % F->small_p;
}

void small_power_sum(const pbc_field *F, pbc_word *out, const pbc_word *a, size_t step,
                     size_t count) {
    FE(F, power);
    FE(F, shifted);
    fe_copy(F, power, a);
    for (int bit = 62 - __builtin_clzll(count); bit >= 0; bit--) {
        small_frobenius(F, shifted, power, step * (count >> (bit + 1)));
        fe_mul(F, power, power, shifted);
        if (count >> bit & 1) {
            small_frobenius(F, shifted, power, step);
            fe_mul(F, power, shifted, a);
        }
    }
    fe_copy(F, out, power);
}

/* Itoh and Tsujii, "A fast algorithm for computing multiplicative inverses in GF(2^m) using
 * normal bases": the product of the other conjugates, over the norm, which is 1 or -1. */
static void inverse(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    FE(F, others);
    small_power_sum(F, others, a, 1, F->ground_degree - 1);
    small_pth_power(F, others, others);
    if (F->small_p == 3) {
        FE(F, norm);
        fe_mul(F, norm, others, a);
        if (!norm[0]) fe_neg(F, others, others);
    }
    fe_copy(F, out, others);
}

static void destroy(pbc_field *F) {
    small_field *S = (small_field *)F;
    for (size_t k = 0; k < S->jump_count; k++) free(S->jumps[k]);
    free(S->overflow);
    free(S->solver);
    free(S);
}

small_field *small_field_new(size_t size, unsigned p, const uint8_t *modulus, size_t m) {
    size_t limit = p == 2 ? SMALL_MAX_BINARY_DEGREE : SMALL_MAX_TERNARY_DEGREE;
    /* The kernels shift by whole bytes through addressing. */
    bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    if (m < 2 || m > limit || !little_endian) return NULL;
    small_field *S = calloc(1, size);
    if (!S) return NULL;
    S->field = (pbc_field){
        .rank = 1,
        .ground_degree = m,
        .small_p = p,
        .ground = &S->field,
        .one = S->one,
        .context = S,
        .inverse = inverse,
        .ground_frobenius = small_frobenius,
        .destroy = destroy,
    };
    S->one[0] = 1;
    for (size_t i = 0; i < m; i++) small_set_digit(S, S->mask, i, 1);
    S->dense = !plan_reduction(S, modulus);
    set_order(S);
    return S;
}

void small_field_set_layout(small_field *S, size_t vector_words, size_t spare_bits) {
    pbc_field *F = &S->field;
    S->plane = ((F->ground_degree + spare_bits - 1) / (64 * vector_words) + 1) * vector_words;
    F->words = (F->small_p - 1) * S->plane;
    F->wide_words = 2 * F->words;
}

pbc_field *small_field_finish(small_field *S, const uint8_t *modulus) {
    pbc_field *F = &S->field;
    for (size_t i = 0; i < F->ground_degree; i++)
        small_set_digit(S, S->tail, i, tail_digit(F->small_p, modulus, i));
    set_traces(S, modulus);
    if (small_build_maps(S)) return F;
    destroy(F);
    return NULL;
}
