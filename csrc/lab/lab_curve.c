/* Choosing a group law, repeating its operations, and scalar multiplication (section 7.4). */
#include "lab_curve.h"

#include <stdlib.h>

enum { LARGEST_DIGIT = 8 };

bool lab_trivial_sum(const pbc_field *F, pbc_word *out, const pbc_word *P, const pbc_word *Q) {
    const pbc_word *other = lab_is_zero(F, Z(P)) ? Q : lab_is_zero(F, Z(Q)) ? P : NULL;
    if (other) lab_point_copy(F, out, other);
    return other;
}

/* P is affine. */
void lab_negate(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    const pbc_field *F = C->field;
    lab_point_copy(F, out, P);
    if (F->small_p == 2) fe_add(F, Y(out), Y(out), F->one);
    else fe_neg(F, Y(out), Y(out));
}

static void double_and_add(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    LAB_POINT(C->field, doubled);
    C->twice(C, doubled, P);
    C->add(C, out, doubled, P);
}

pbc_lab_curve *pbc_lab_curve_new(const pbc_field *F, const pbc_word *coefficients, int jacobian) {
    size_t size = 2 * F->words * sizeof *coefficients;
    pbc_lab_curve *C = malloc(sizeof *C + size);
    if (!C) return NULL;
    C->field = F;
    C->jacobian = jacobian;
    C->add = jacobian ? lab_jacobian_add : lab_affine_add;
    C->twice = jacobian ? lab_jacobian_double : lab_affine_double;
    C->thrice = jacobian ? lab_jacobian_triple : lab_affine_triple;
    if (F->small_p != 3) C->thrice = double_and_add;
    C->a = memcpy(C->coefficients, coefficients, size);
    C->b = C->a + F->words;
    return C;
}

void pbc_lab_curve_free(pbc_lab_curve *C) { free(C); }

void pbc_lab_point_run(const pbc_lab_curve *C, int operation, pbc_word *out, const pbc_word *P,
                       const pbc_word *Q, size_t count, size_t rounds) {
    size_t words = 3 * C->field->words;
    while (rounds--) {
        for (size_t i = 0; i < count * words; i += words) {
            switch (operation) {
            case PBC_LAB_POINT_ADD: C->add(C, out, P + i, Q + i); break;
            case PBC_LAB_POINT_DOUBLE: C->twice(C, out, P + i); break;
            case PBC_LAB_POINT_TRIPLE: C->thrice(C, out, P + i); break;
            }
        }
    }
}

/* Makes consecutive points affine with one inversion, by Montgomery's trick. */
static void normalize(const pbc_lab_curve *C, pbc_word *points, size_t count) {
    if (!C->jacobian || !count) return;
    const pbc_field *F = C->field;
    size_t w = F->words;
    pbc_word earlier[count][w], product[w], scale[w], power[w];
    fe_copy(F, product, F->one);
    for (size_t i = 0; i < count; i++) {
        const pbc_word *P = points + 3 * i * w;
        fe_copy(F, earlier[i], product);
        if (!lab_is_zero(F, Z(P))) fe_mul(F, product, product, Z(P));
    }
    fe_inverse(F, product, product);
    while (count--) {
        pbc_word *P = points + 3 * count * w;
        if (lab_is_zero(F, Z(P))) continue;
        fe_mul(F, scale, product, earlier[count]);
        fe_mul(F, product, product, Z(P));
        fe_square(F, power, scale);
        fe_mul(F, X(P), X(P), power);
        fe_mul(F, power, power, scale);
        fe_mul(F, Y(P), Y(P), power);
        fe_copy(F, Z(P), F->one);
    }
}

/* Fills `table` with P, (1 + stride) P, (1 + 2 stride) P, ..., affine for mixed additions. */
static void tabulate(const pbc_lab_curve *C, pbc_word *table, const pbc_word *P, size_t entries,
                     int stride) {
    const pbc_field *F = C->field;
    size_t words = 3 * F->words;
    LAB_POINT(F, gap);
    lab_point_copy(F, table, P);
    lab_point_copy(F, gap, P);
    if (stride == 2 && entries > 1) C->twice(C, gap, P);
    for (size_t i = 1; i < entries; i++) C->add(C, table + i * words, table + (i - 1) * words, gap);
    normalize(C, table + words, entries - 1);
}

void pbc_lab_multiply(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P, unsigned radix,
                      const int8_t *digits, size_t length) {
    const pbc_field *F = C->field;
    int largest = 1, stride = 2;
    for (size_t i = 0; i < length; i++) {
        if (abs(digits[i]) > largest) largest = abs(digits[i]);
        if (digits[i] && digits[i] % 2 == 0) stride = 1;
    }
    pbc_word table[LARGEST_DIGIT * 3 * F->words];
    tabulate(C, table, P, (largest - 1) / stride + 1, stride);

    LAB_POINT(F, negated);
    lab_point_clear(F, out);
    for (size_t i = 0; i < length; i++) {
        if (i) (radix == 2 ? C->twice : C->thrice)(C, out, out);
        if (!digits[i]) continue;
        const pbc_word *multiple = table + (abs(digits[i]) - 1) / stride * 3 * F->words;
        if (digits[i] < 0) lab_negate(C, negated, multiple);
        C->add(C, out, out, digits[i] < 0 ? negated : multiple);
    }
    normalize(C, out, 1);
}
