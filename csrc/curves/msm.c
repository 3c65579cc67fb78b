/* Multi-scalar multiplication: Straus's method for few elements, Pippenger's for many. */
#include <stdlib.h>

#include "straus.h"

enum { MAX_BUCKET_BYTES = 1 << 22, MAX_STRAUS_COUNT = 512 };

typedef struct {
    unsigned width;
    size_t windows, buckets;
    double cost;
} bucket_plan;

static bucket_plan choose_buckets(const pbc_group *G, size_t length, size_t count) {
    group_costs costs = group_costs_of(G);
    bucket_plan best = {0};
    for (unsigned width = 1; window_span(G->radix, width) <= MAX_FIXED_SPAN; width++) {
        size_t buckets = window_span(G->radix, width) / 2, windows = length / width + 1;
        if (width > 1 && buckets * G->words * sizeof(pbc_word) > MAX_BUCKET_BYTES) break;
        /* A bucket's first element is free, and summing it takes two full additions. */
        double each = (double)count * costs.mixed_add +
                      (double)buckets * (2 * costs.add - costs.mixed_add);
        double cost = (double)windows * each;
        if (width == 1 || cost < best.cost) best = (bucket_plan){width, windows, buckets, cost};
    }
    best.cost += (double)length * costs.step + costs.inversion + (double)count * costs.rescaling;
    return best;
}

/* sum (i + 1) buckets[i], by running sums that overwrite the buckets. */
static void weigh_buckets(const pbc_group *G, pbc_word *out, pbc_word *buckets, size_t count) {
    size_t n = G->words;
    group_copy(G, out, buckets + (count - 1) * n);
    for (size_t i = count - 1; i--;) {
        G->add(G, buckets + i * n, buckets + (i + 1) * n, buckets + i * n);
        G->add(G, out, out, buckets + i * n);
    }
}

static int pippenger(const pbc_group *G, pbc_word *out, const pbc_word *const *elements,
                     const numeral *scalars, size_t count, bucket_plan plan) {
    size_t n = G->words, slots = count + plan.buckets + plan.windows;
    pbc_word *affine = calloc(1, slots * n * sizeof *affine + count * sizeof(bool));
    if (!affine) return -1;
    pbc_word *buckets = affine + count * n, *sums = buckets + plan.buckets * n;
    bool *carries = (bool *)(affine + slots * n);

    for (size_t i = 0; i < count; i++) group_copy(G, affine + i * n, elements[i]);
    if (group_normalize(G, affine, count)) {
        free(affine);
        return -1;
    }
    for (size_t window = 0; window < plan.windows; window++) {
        for (size_t i = 0; i < plan.buckets; i++) pbc_group_identity(G, buckets + i * n);
        for (size_t i = 0; i < count; i++) {
            int32_t digit = recode_fixed(&scalars[i], plan.width, window, &carries[i]);
            if (digit == 0) continue;
            group_accumulate(G, buckets + (size_t)(abs(digit) - 1) * n, affine + i * n, digit < 0);
        }
        weigh_buckets(G, sums + window * n, buckets, plan.buckets);
    }
    group_copy(G, out, sums + (plan.windows - 1) * n);
    for (size_t window = plan.windows - 1; window--;) {
        for (unsigned i = 0; i < plan.width; i++) G->step(G, out, out);
        G->add(G, out, out, sums + window * n);
    }
    free(affine);
    return 0;
}

static int multiply_and_sum(const pbc_group *G, pbc_word *out, const pbc_word *const *elements,
                            const numeral *scalars, size_t count) {
    bucket_plan buckets = choose_buckets(G, numerals_longest(scalars, count), count);
    if (count > MAX_STRAUS_COUNT) return pippenger(G, out, elements, scalars, count, buckets);
    straus_row *rows = straus_rows_new(scalars, count);
    if (!rows) return -1;
    straus_plan tables = straus_choose(G, rows, count, false);
    int status = tables.cost <= buckets.cost
                     ? straus_run(G, out, elements, scalars, rows, count, tables)
                     : pippenger(G, out, elements, scalars, count, buckets);
    free(rows);
    return status;
}

int pbc_group_msm(const pbc_group *G, pbc_word *out, const pbc_word *const *elements,
                  const uint8_t *scalars, size_t size, size_t count) {
    if (count == 0) {
        pbc_group_identity(G, out);
        return 0;
    }
    numeral *numerals = numerals_read(G->radix, scalars, size, count, true);
    int status = numerals ? multiply_and_sum(G, out, elements, numerals, count) : -1;
    free(numerals);
    return status;
}
