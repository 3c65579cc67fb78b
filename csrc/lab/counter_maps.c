/* Map2Group and Map3Group over one representation: Barreto and Kim, "Fast hashing onto elliptic
 * curves over fields of characteristic 3", sections 4, 5.1 and 8.1. */
#include "lab_curve.h"

/* Whether the lowest non-zero digit is 2. The paper's constant term cannot tell y from -y if 0. */
static bool sign_of(const pbc_field *F, const pbc_word *y) {
    uint8_t digits[F->ground_degree];
    lab_digits(F, digits, y);
    for (size_t i = 0; i < F->ground_degree; i++)
        if (digits[i]) return digits[i] == 2;
    return false;
}

static bool lift_abscissa(const pbc_lab_curve *C, pbc_word *out, const pbc_word *x, bool sign,
                          const uint8_t *exponent, size_t size) {
    const pbc_field *F = C->field;
    size_t w = F->words;
    pbc_word u[w], y[w], error[w];
    fe_cube(F, u, x);
    fe_sub(F, u, u, x);
    fe_add(F, u, u, C->b);
    pbc_fe_pow(F, y, u, exponent, size); /* sliding windows over squares and products */
    fe_square(F, error, y);
    fe_sub(F, error, error, u);
    if (!lab_is_zero(F, error)) return false;
    if (sign_of(F, y) != sign) fe_neg(F, y, y);
    fe_copy(F, X(out), x);
    fe_copy(F, Y(out), y);
    return true;
}

static bool lift_ordinate(const pbc_lab_curve *C, pbc_word *out, const pbc_word *y,
                          unsigned constant, const uint8_t *traces, const pbc_word *solver) {
    const pbc_field *F = C->field;
    size_t m = F->ground_degree;
    FE(F, u);
    fe_square(F, u, y);
    fe_sub(F, u, u, C->b);
    uint8_t digits[m];
    lab_digits(F, digits, u);
    unsigned trace = 0;
    for (size_t i = 0; i < m; i++) trace += traces[i] * digits[i];
    if (trace % 3) return false;
    fe_zero(F, X(out));
    while (constant--) fe_add(F, X(out), X(out), F->one);
    for (size_t i = 0; i < m; i++)
        if (digits[i]) (digits[i] == 1 ? fe_add : fe_sub)(F, X(out), X(out), solver + i * F->words);
    fe_copy(F, Y(out), y);
    return true;
}

size_t pbc_lab_map2group(const pbc_lab_curve *C, pbc_word *out, const pbc_word *abscissas,
                         const uint8_t *selectors, size_t count, size_t rounds,
                         const uint8_t *exponent, size_t size) {
    size_t found = 0, words = C->field->words;
    while (rounds--) {
        found = 0;
        for (size_t i = 0; i < count; i++)
            found += lift_abscissa(C, out, abscissas + i * words, selectors[i], exponent, size);
    }
    return found;
}

size_t pbc_lab_map3group(const pbc_lab_curve *C, pbc_word *out, const pbc_word *ordinates,
                         const uint8_t *selectors, size_t count, size_t rounds,
                         const uint8_t *traces, const pbc_word *solver) {
    size_t found = 0, words = C->field->words;
    while (rounds--) {
        found = 0;
        for (size_t i = 0; i < count; i++)
            found += lift_ordinate(C, out, ordinates + i * words, selectors[i], traces, solver);
    }
    return found;
}
