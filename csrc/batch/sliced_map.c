/* Reduction and cubing as sparse matrices, worked out in the plain field, so any modulus serves. */
#include <stdlib.h>

#include "sliced_field.h"

/* The most that m cubings may add up to, in digits. */
enum { FROBENIUS_BUDGET = 6000000 };

typedef struct {
    uint32_t added, subtracted, number;
} row_shape;

/* Goes through the non-zero entries of the matrix whose column i is x^(i step), for step 1 or 3.
 * An entry 1 or 2 in row j counts in places[2j] or places[2j + 1], and if there are `runs`, its
 * column's offset goes at that place. Returns how many entries there are. */
static size_t walk_powers(const small_field *S, unsigned step, size_t columns, uint32_t *places,
                          uint32_t *runs, size_t digit_size) {
    const pbc_field *F = &S->field;
    pbc_word factor[SMALL_MAX_WORDS] = {2}, power[SMALL_MAX_WORDS] = {1};
    size_t weight = 0;
    if (step == 3) fe_cube(F, factor, factor);
    for (size_t column = 0; column < columns; column++, fe_mul(F, power, power, factor)) {
        for (size_t i = 0; i < F->words; i++) {
            for (pbc_word bits = power[i]; bits; bits &= bits - 1, weight++) {
                size_t row = 64 * (i % S->plane) + (size_t)__builtin_ctzll(bits);
                uint32_t place = places[2 * row + i / S->plane]++;
                if (runs) runs[place] = (uint32_t)(column * digit_size);
            }
        }
    }
    return weight;
}

static int compare_shapes(const void *first, const void *second) {
    const row_shape *a = first, *b = second;
    if (a->added != b->added) return a->added < b->added ? -1 : 1;
    if (a->subtracted != b->subtracted) return a->subtracted < b->subtracted ? -1 : 1;
    return a->number < b->number ? -1 : a->number > b->number;
}

bool sliced_map_build(sliced_map *map, const sliced_field *K, unsigned step, size_t columns) {
    size_t m = K->field.ground_degree, digit_size = K->field.words / m * sizeof(pbc_word);
    uint32_t places[2 * SMALL_MAX_TERNARY_DEGREE] = {0}, next = 0, *run = NULL;
    row_shape shapes[SMALL_MAX_TERNARY_DEGREE];
    map->weight = walk_powers(K->plain, step, columns, places, NULL, 0);
    map->runs = calloc(4 * m + map->weight + 1, sizeof *map->runs);
    if (!map->runs) return false;
    for (uint32_t i = 0; i < m; i++) shapes[i] = (row_shape){places[2 * i], places[2 * i + 1], i};
    qsort(shapes, m, sizeof *shapes, compare_shapes);
    for (const row_shape *row = shapes; row < shapes + m; row++) {
        if (!run || run[1] != row->added || run[2] != row->subtracted) {
            run = map->runs + next;
            run[1] = row->added;
            run[2] = row->subtracted;
            next += 3;
        }
        run[0]++;
        map->runs[next++] = (uint32_t)(row->number * digit_size);
        places[2 * row->number] = next;
        places[2 * row->number + 1] = next + row->added;
        next += row->added + row->subtracted;
    }
    walk_powers(K->plain, step, columns, places, map->runs, digit_size);
    return true;
}

bool sliced_is_practical(const pbc_field *plain) {
    uint32_t places[2 * SMALL_MAX_TERNARY_DEGREE] = {0};
    size_t m = plain->ground_degree;
    return m * walk_powers(small_field_of(plain), 3, m, places, NULL, 0) <= FROBENIUS_BUDGET;
}
