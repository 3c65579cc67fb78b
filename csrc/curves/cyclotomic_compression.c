/* Powers by sparse exponents, after Karabina, "Squaring in cyclotomic subgroups". Two thirds of an
 * element square by themselves, and the squares that the exponent needs recover their last third
 * with one shared inversion. */
#include <stdlib.h>

#include "cyclotomic.h"

/* A product of the sextic field takes about 21 of K, with its additions. */
#define PRODUCTS_OF_K 21.0
#define RECOVERY_COST (10 / PRODUCTS_OF_K)

#define NO_POSITION SIZE_MAX

/* The lowest position, from `start` on, at which some row has a digit. */
static size_t next_position(const straus_row *rows, size_t count, size_t start) {
    size_t next = NO_POSITION;
    for (const straus_row *row = rows; row < rows + count; row++) {
        size_t low = 0, high = row->count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (row->terms[middle].position < start) low = middle + 1;
            else high = middle;
        }
        if (low < row->count && row->terms[low].position < next) next = row->terms[low].position;
    }
    return next;
}

/* Compression stops where the digits come too close together to repay their recovery. */
compression_plan compression_choose(const pbc_group *G, const straus_row *rows, size_t count) {
    group_costs costs = group_costs_of(G);
    double inversion = fe_inversion_cost(G->field->base->base) / PRODUCTS_OF_K;
    compression_plan best = {0};
    size_t kept = 0, top = 0, position;
    while ((position = next_position(rows, count, top + 1)) != NO_POSITION) {
        top = position;
        kept++;
        double change = inversion + (double)kept * RECOVERY_COST - (double)top * costs.step / 3;
        if (change < best.cost) best = (compression_plan){top, kept, change};
    }
    best.cost += (double)top * costs.step + (double)(count - 1) * costs.psi;
    for (size_t i = 0; i < count; i++) best.cost += (double)rows[i].count * costs.add;
    return best;
}

/* Leaves h1 as a fraction, with its denominator in the place of g0:
 * (v^3 h2^2 + 3 g1^2 - 2 g2) / (4 h0), or 2 g1 h2 / g2 if h0 = 0. Only 1 has g2 = 0 as well, and
 * then the numerator is already its h1. */
static void start_recovery(const pbc_field *cubic, pbc_word *a) {
    const pbc_field *K = cubic->base;
    size_t n = K->words;
    const pbc_word *g1 = a + SEXTIC_G1 * n, *g2 = a + SEXTIC_G2 * n;
    const pbc_word *h0 = a + SEXTIC_H0 * n, *h2 = a + SEXTIC_H2 * n;
    pbc_word *numerator = a + SEXTIC_H1 * n, *denominator = a + SEXTIC_G0 * n;
    if (fe_is_zero(K, h0)) {
        fe_mul(K, numerator, g1, h2);
        fe_add(K, numerator, numerator, numerator);
        fe_copy(K, denominator, g2);
        return;
    }
    FE(K, t);
    fe_square(K, t, h2);
    fe_mul_nonresidue(cubic, numerator, t);
    fe_square(K, t, g1);
    fe_add(K, numerator, numerator, t);
    fe_sub(K, t, t, g2);
    fe_add(K, t, t, t);
    fe_add(K, numerator, numerator, t);
    fe_add(K, denominator, h0, h0);
    fe_add(K, denominator, denominator, denominator);
}

/* With the denominator inverted: g0 = v^3 (2 h1^2 + h0 h2 - 3 g1 g2) + 1. */
static void finish_recovery(const pbc_field *cubic, pbc_word *a) {
    const pbc_field *K = cubic->base;
    size_t n = K->words;
    pbc_word *g0 = a + SEXTIC_G0 * n, *h1 = a + SEXTIC_H1 * n;
    UNREDUCED(K, sum);
    UNREDUCED(K, term);
    FE(K, reduced);
    fe_mul(K, h1, h1, g0);
    wide_square(K, sum, h1);
    wide_mul(K, term, a + SEXTIC_G1 * n, a + SEXTIC_G2 * n);
    wide_sub(K, sum, sum, term);
    wide_add(K, sum, sum, sum);
    wide_sub(K, sum, sum, term);
    wide_mul(K, term, a + SEXTIC_H0 * n, a + SEXTIC_H2 * n);
    wide_add(K, sum, sum, term);
    wide_reduce(K, reduced, sum);
    fe_mul_nonresidue(cubic, g0, reduced);
    fe_add(K, g0, g0, K->one);
}

/* a^(2^position), at each of the first `kept` positions above 0 that have a digit. */
static int kept_squares(const pbc_field *F, pbc_word *squares, const pbc_word *a,
                        const straus_row *rows, size_t count, size_t kept) {
    size_t n = F->words, position = 0;
    for (size_t i = 0; i < kept; i++) {
        pbc_word *square = squares + i * n;
        fe_copy(F, square, i ? square - n : a);
        for (size_t next = next_position(rows, count, position + 1); position < next; position++)
            cyclotomic_square_compressed(F, square);
        start_recovery(F->base, square);
    }
    if (fe_invert_many(F->base->base, squares, n, kept)) return -1;
    for (size_t i = 0; i < kept; i++) finish_recovery(F->base, squares + i * n);
    return 0;
}

/* Multiplies each row's power by the square at `position`, as that row's lowest digit asks. */
static void use_square(const pbc_group *G, pbc_word *powers, const pbc_word *square,
                       size_t position, straus_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        straus_row *row = &rows[i];
        if (!row->count || row->terms->position != position) continue;
        group_accumulate(G, powers + i * G->words, square, row->terms->digit < 0);
        row->terms++;
        row->count--;
    }
}

int compression_run(const pbc_group *G, pbc_word *out, const pbc_word *a, straus_row *rows,
                    size_t count, compression_plan plan) {
    size_t n = G->words;
    pbc_word *powers = malloc((count + plan.kept) * n * sizeof *powers);
    if (!powers) return -1;
    pbc_word *squares = powers + count * n;
    if (kept_squares(G->field, squares, a, rows, count, plan.kept)) {
        free(powers);
        return -1;
    }

    for (size_t i = 0; i < count; i++) pbc_group_identity(G, powers + i * n);
    use_square(G, powers, a, 0, rows, count);
    for (size_t i = 0; i < plan.kept; i++)
        use_square(G, powers, squares + i * n, next_position(rows, count, 0), rows, count);
    pbc_word *last = squares + (plan.kept - 1) * n;
    for (size_t position = plan.limit + 1; next_position(rows, count, 0) != NO_POSITION;) {
        G->step(G, last, last);
        use_square(G, powers, last, position++, rows, count);
    }

    group_copy(G, out, powers + (count - 1) * n);
    for (size_t i = count - 1; i--;) {
        G->psi(G, out, out);
        G->add(G, out, out, powers + i * n);
    }
    free(powers);
    return 0;
}
