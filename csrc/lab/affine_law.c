/* Chords and tangents: section 7, with the slope of 7.1 the right way up. */
#include "lab_curve.h"

static bool tangent_slope(const pbc_lab_curve *C, pbc_word *slope, const pbc_word *P) {
    const pbc_field *F = C->field;
    if (F->small_p == 2) {
        fe_square(F, slope, X(P));
        fe_add(F, slope, slope, F->one);
        return true;
    }
    if (lab_is_zero(F, Y(P))) return false;
    if (F->small_p == 3) {
        fe_inverse(F, slope, Y(P));
        return true;
    }
    FE(F, t);
    fe_square(F, t, X(P));
    fe_add(F, slope, t, t);
    fe_add(F, slope, slope, t);
    fe_add(F, slope, slope, C->a);
    fe_add(F, t, Y(P), Y(P));
    fe_inverse(F, t, t);
    fe_mul(F, slope, slope, t);
    return true;
}

bool lab_slope(const pbc_lab_curve *C, pbc_word *slope, const pbc_word *P, const pbc_word *Q) {
    if (P == Q) return tangent_slope(C, slope, P);
    const pbc_field *F = C->field;
    FE(F, run);
    fe_sub(F, run, X(Q), X(P));
    fe_sub(F, slope, Y(Q), Y(P));
    if (lab_is_zero(F, run)) return lab_is_zero(F, slope) && tangent_slope(C, slope, P);
    fe_inverse(F, run, run);
    fe_mul(F, slope, slope, run);
    return true;
}

void lab_sum_along(const pbc_field *F, pbc_word *out, const pbc_word *slope, const pbc_word *P,
                   const pbc_word *Q) {
    FE(F, x);
    FE(F, t);
    fe_square(F, x, slope);
    fe_sub(F, x, x, X(P));
    fe_sub(F, x, x, X(Q));
    fe_sub(F, t, X(P), x);
    fe_mul(F, t, t, slope);
    fe_sub(F, Y(out), t, Y(P));
    if (F->small_p == 2) fe_add(F, Y(out), Y(out), F->one);
    fe_copy(F, X(out), x);
    fe_copy(F, Z(out), F->one);
}

void lab_affine_add(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P, const pbc_word *Q) {
    const pbc_field *F = C->field;
    if (lab_trivial_sum(F, out, P, Q)) return;
    FE(F, slope);
    if (lab_slope(C, slope, P, Q)) lab_sum_along(F, out, slope, P, Q);
    else lab_point_clear(F, out);
}

void lab_affine_double(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    lab_affine_add(C, out, P, P);
}

/* (x^9 - b, -y^9): 4C. */
void lab_affine_triple(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    const pbc_field *F = C->field;
    fe_cube(F, X(out), X(P));
    fe_cube(F, X(out), X(out));
    fe_sub(F, X(out), X(out), C->b);
    fe_cube(F, Y(out), Y(P));
    fe_cube(F, Y(out), Y(out));
    fe_neg(F, Y(out), Y(out));
    fe_copy(F, Z(out), Z(P));
}
