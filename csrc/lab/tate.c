/* The Tate pairing of table 5, by the method that it cites: Barreto, Kim, Lynn and Scott,
 * "Efficient algorithms for pairing-based cryptosystems", section 5 and appendix A.2.
 * Miller's loop runs in base p over the order of the whole curve, without denominators. */
#include "lab_curve.h"

typedef struct {
    const pbc_lab_curve *curve;
    const pbc_field *target;
    const pbc_word *x, *y; /* where lines are evaluated */
    pbc_word *f, *T;
} miller_state;

/* Multiplies f by the line through T and P, which is never vertical here, and adds P to T. */
static void add_step(const miller_state *s, const pbc_word *P) {
    const pbc_field *F = s->curve->field, *K = s->target;
    FE(F, slope);
    FE(K, line);
    lab_slope(s->curve, slope, s->T, P);
    fe_copy(K, line, s->x);
    fe_sub(F, line, line, X(s->T));
    lab_scale(K, line, line, slope);
    fe_sub(K, line, s->y, line);
    fe_sub(F, line, line, Y(s->T));
    fe_mul(K, s->f, s->f, line);
    lab_sum_along(F, s->T, slope, s->T, P);
}

/* Multiplies f by y_T^3 y - (x_T^3 - x + b)^2, and triples T. */
static void triple_step(const miller_state *s) {
    const pbc_field *F = s->curve->field, *K = s->target;
    FE(F, cube);
    FE(K, square);
    FE(K, parabola);
    fe_cube(F, cube, X(s->T));
    fe_add(F, cube, cube, s->curve->b);
    fe_copy(K, square, s->x);
    fe_sub(F, square, square, cube);
    fe_square(K, square, square);
    fe_cube(F, cube, Y(s->T));
    lab_scale(K, parabola, s->y, cube);
    fe_sub(K, parabola, parabola, square);
    fe_mul(K, s->f, s->f, parabola);
    lab_affine_triple(s->curve, s->T, s->T);
}

static void pth_power(const pbc_field *K, pbc_word *f) {
    (K->small_p == 2 ? K->square : K->cube)(K, f, f);
}

static void power_q_plus_one(const pbc_field *K, pbc_word *f) {
    FE(K, image);
    lab_frobenius(K, image, f, 1);
    fe_mul(K, f, f, image);
}

/* The exponent is (q^p - 1)(q + 1 - mu sqrt(pq)), times q + 1 where p = 3. */
static void final_power(const pbc_field *K, pbc_word *f, int mu) {
    FE(K, t);
    fe_inverse(K, t, f);
    lab_frobenius(K, f, f, K->small_p);
    fe_mul(K, f, f, t);
    if (K->small_p == 3) power_q_plus_one(K, f);
    fe_copy(K, t, f);
    for (size_t i = 0; i < (K->ground_degree + 1) / 2; i++) pth_power(K, t);
    if (mu > 0) lab_frobenius(K, t, t, K->small_p); /* by now the conjugate is the inverse */
    power_q_plus_one(K, f);
    fe_mul(K, f, f, t);
}

void pbc_lab_tate(const pbc_lab_curve *C, const pbc_field *K, int mu, pbc_word *out,
                  const pbc_word *P, const pbc_word *distorted) {
    const pbc_field *F = C->field;
    size_t m = F->ground_degree;
    LAB_POINT(F, T);
    LAB_POINT(F, mu_P);
    lab_point_copy(F, T, P);
    if (mu < 0) lab_negate(C, mu_P, P);
    else lab_point_copy(F, mu_P, P);
    fe_copy(K, out, K->one);
    miller_state state = {C, K, distorted, distorted + K->words, out, T};
    /* The order's last digit is 1, but the line for it is vertical. */
    for (size_t i = m; i--;) {
        pth_power(K, out);
        if (F->small_p == 2) add_step(&state, T);
        else triple_step(&state);
        if (i == (m + 1) / 2) add_step(&state, mu_P);
    }
    final_power(K, out, mu);
}
