/* Jacobian coordinates: section 7 in characteristic 3, and the textbook formulas elsewhere. */
#include "lab_curve.h"

/* u = X(P) z^2 and s = Y(P) z^3. They are free for z = 1, which makes an addition mixed. */
static void rescale(const pbc_field *F, pbc_word *u, pbc_word *s, const pbc_word *P,
                    const pbc_word *z) {
    if (fe_equal(F, z, F->one)) {
        fe_copy(F, u, X(P));
        fe_copy(F, s, Y(P));
        return;
    }
    fe_square(F, u, z);
    if (F->small_p == 3) fe_cube(F, s, z);
    else fe_mul(F, s, u, z);
    fe_mul(F, u, u, X(P));
    fe_mul(F, s, s, Y(P));
}

/* 12M + 4C in characteristic 3. */
void lab_jacobian_add(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P, const pbc_word *Q) {
    const pbc_field *F = C->field;
    if (lab_trivial_sum(F, out, P, Q)) return;
    size_t w = F->words;
    pbc_word u1[w], u2[w], s1[w], s2[w], run[w], rise[w], run2[w], t[w];
    rescale(F, u1, s1, P, Z(Q));
    rescale(F, u2, s2, Q, Z(P));
    fe_sub(F, run, u1, u2);
    fe_sub(F, rise, s1, s2);
    if (lab_is_zero(F, run)) {
        if (lab_is_zero(F, rise)) lab_jacobian_double(C, out, P);
        else lab_point_clear(F, out);
        return;
    }
    if (fe_equal(F, Z(Q), F->one)) fe_copy(F, t, Z(P));
    else fe_mul(F, t, Z(P), Z(Q));
    fe_mul(F, Z(out), t, run);

    fe_square(F, run2, run);
    fe_add(F, t, u1, u2);
    fe_mul(F, t, t, run2);
    fe_square(F, X(out), rise);
    fe_sub(F, X(out), X(out), t);

    if (F->small_p == 3) { /* (s1 + s2) run^3 - rise^3 */
        fe_add(F, s1, s1, s2);
        fe_cube(F, run, run);
        fe_mul(F, t, s1, run);
        fe_cube(F, rise, rise);
        fe_sub(F, Y(out), t, rise);
        return;
    }
    fe_mul(F, t, u1, run2); /* rise (u1 run^2 - X) - s1 run^3 */
    fe_sub(F, t, t, X(out));
    fe_mul(F, t, t, rise);
    fe_mul(F, run, run, run2);
    fe_mul(F, s1, s1, run);
    fe_sub(F, Y(out), t, s1);
    if (F->small_p == 2) {
        fe_cube(F, t, Z(out));
        fe_add(F, Y(out), Y(out), t);
    }
}

/* (x^4 + 1, y^4 + x^4). */
static void double_binary(const pbc_field *F, pbc_word *out, const pbc_word *P) {
    FE(F, t);
    for (size_t i = 0; i < 3 * F->words; i += F->words) {
        fe_square(F, t, P + i);
        fe_square(F, out + i, t);
    }
    fe_mul(F, t, X(out), Z(out));
    fe_add(F, Y(out), Y(out), t);
    fe_square(F, t, Z(out));
    fe_add(F, X(out), X(out), t);
}

/* 7M + 2C. z4 and y4 are minus the paper's lambda_1 and lambda_3. */
static void double_ternary(const pbc_field *F, pbc_word *out, const pbc_word *P) {
    size_t w = F->words;
    pbc_word z4[w], y4[w], xy2[w];
    fe_cube(F, z4, Z(P));
    fe_mul(F, z4, z4, Z(P));
    fe_cube(F, y4, Y(P));
    fe_mul(F, y4, y4, Y(P));
    fe_square(F, xy2, Y(P));
    fe_mul(F, xy2, xy2, X(P));
    fe_mul(F, Z(out), Y(P), Z(P));
    fe_neg(F, Z(out), Z(out));
    fe_square(F, X(out), z4);
    fe_add(F, X(out), X(out), xy2);
    fe_sub(F, Y(out), X(out), xy2);
    fe_mul(F, Y(out), Y(out), z4);
    fe_add(F, Y(out), Y(out), y4);
}

/* 4M + 6S, for any a. */
static void double_large(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    const pbc_field *F = C->field;
    size_t w = F->words;
    pbc_word rise[w], y2[w], s[w], t[w];
    fe_square(F, rise, Z(P)); /* 3 X^2 + a Z^4 */
    fe_square(F, rise, rise);
    fe_mul(F, rise, rise, C->a);
    fe_square(F, t, X(P));
    for (int i = 0; i < 3; i++) fe_add(F, rise, rise, t);
    fe_square(F, y2, Y(P)); /* 2 Y^2 */
    fe_add(F, y2, y2, y2);
    fe_mul(F, s, y2, X(P)); /* 4 X Y^2 */
    fe_add(F, s, s, s);

    fe_mul(F, t, Y(P), Z(P));
    fe_add(F, Z(out), t, t);
    fe_square(F, t, rise);
    fe_sub(F, t, t, s);
    fe_sub(F, X(out), t, s);
    fe_sub(F, s, s, X(out));
    fe_mul(F, s, s, rise);
    fe_square(F, t, y2);
    fe_sub(F, s, s, t);
    fe_sub(F, Y(out), s, t);
}

void lab_jacobian_double(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    const pbc_field *F = C->field;
    if (F->small_p == 2) double_binary(F, out, P);
    else if (F->small_p == 3) double_ternary(F, out, P);
    else double_large(C, out, P);
}

/* (X^9 - b Z^18, -Y^9, Z^9): 1M + 6C. */
void lab_jacobian_triple(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P) {
    const pbc_field *F = C->field;
    FE(F, t);
    for (size_t i = 0; i < 3 * F->words; i += F->words) {
        fe_cube(F, t, P + i);
        fe_cube(F, out + i, t);
    }
    fe_neg(F, Y(out), Y(out));
    fe_square(F, t, Z(out));
    (fe_equal(F, C->b, F->one) ? fe_sub : fe_add)(F, X(out), X(out), t);
}
