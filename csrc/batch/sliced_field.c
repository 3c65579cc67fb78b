/* The arithmetic of a sliced field. Reduction and cubing are sparse matrices, worked out from the
 * plain field, so any modulus serves. */
#include "sliced_field.h"

#include <stdlib.h>

/* `room`, in elements: an unreduced product, Karatsuba's temporaries, inversion's, and 1. */
enum { WIDE = 0, KARATSUBA = 2, POWERS = 6, ONE = 8, ROOM = 9 };
enum { CACHE_LINE = 64 };
/* The most that m cubings may add up to, in digits. */
enum { FROBENIUS_BUDGET = 6000000 };

static sliced_field *sliced_of(const void *F) {
    return (sliced_field *)F;
}

static pbc_word *room_at(const pbc_field *F, size_t element) {
    return sliced_of(F)->room + element * F->words;
}

static void add(const void *F, pbc_word *out, const pbc_word *a, const pbc_word *b, size_t count) {
    sliced_of(F)->kernels->add(out, a, b, count * sliced_of(F)->field.ground_degree);
}

static void sub(const void *F, pbc_word *out, const pbc_word *a, const pbc_word *b, size_t count) {
    sliced_of(F)->kernels->sub(out, a, b, count * sliced_of(F)->field.ground_degree);
}

static void neg(const void *F, pbc_word *out, const pbc_word *a, const pbc_word *b, size_t count) {
    (void)b;
    sliced_of(F)->kernels->neg(out, a, count * sliced_of(F)->field.ground_degree);
}

/* A wide element has 2m digits, and the last is never read. */
static void add_wide(const void *F, pbc_word *out, const pbc_word *a, const pbc_word *b,
                     size_t count) {
    add(F, out, a, b, 2 * count);
}

static void sub_wide(const void *F, pbc_word *out, const pbc_word *a, const pbc_word *b,
                     size_t count) {
    sub(F, out, a, b, 2 * count);
}

static void mul_wide(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    size_t m = F->ground_degree, additions = 4 * m;
    for (size_t n = m; n > 1; n /= 2) additions += additions / 2;
    sliced_of(F)->kernels->product(out, a, b, m, room_at(F, KARATSUBA));
    sliced_of(F)->work += additions;
}

static void apply(const pbc_field *F, pbc_word *out, sliced_map map, const pbc_word *a) {
    sliced_of(F)->kernels->apply(out, map.rows, a, F->ground_degree);
    sliced_of(F)->work += map.weight;
}

static void reduce(const pbc_field *F, pbc_word *out, const pbc_word *wide) {
    apply(F, out, sliced_of(F)->reduction, wide);
}

static void mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    mul_wide(F, room_at(F, WIDE), a, b);
    reduce(F, out, room_at(F, WIDE));
}

static void square(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    mul(F, out, a, a);
}

/* a^(3^power). The cubes alternate between `out` and a temporary, and end in `out`. */
static void frobenius(const pbc_field *F, pbc_word *out, const pbc_word *a, size_t power) {
    pbc_word *places[2] = {out, room_at(F, WIDE)};
    if (a == out && power % 2) {
        fe_copy(F, places[1], a);
        a = places[1];
    }
    for (; power--; a = places[power % 2]) apply(F, places[power % 2], sliced_of(F)->cubing, a);
    if (a != out) fe_copy(F, out, a);
}

static void cube(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    frobenius(F, out, a, 1);
}

/* Itoh and Tsujii's method, as in the plain field. The norm is 1 or -1, so it is its own inverse,
 * and multiplying by it needs no branch. */
static void inverse(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    pbc_word *others = room_at(F, POWERS), *t = others + F->words;
    size_t count = F->ground_degree - 1;
    fe_copy(F, others, a);
    for (int bit = 62 - __builtin_clzll(count); bit >= 0; bit--) {
        frobenius(F, t, others, count >> (bit + 1));
        mul(F, others, others, t);
        if (count >> bit & 1) {
            cube(F, t, others);
            mul(F, others, t, a);
        }
    }
    cube(F, others, others);
    mul(F, t, others, a);
    mul(F, out, others, t);
}

void sliced_frobenius(const sliced_field *K, pbc_word *a, size_t count, size_t power) {
    for (; count--; a += K->field.words) frobenius(&K->field, a, a, power);
}

void sliced_choose(const sliced_field *K, pbc_word *out, const pbc_word *a, const pbc_word *mask,
                   size_t count) {
    K->kernels->choose(out, a, mask, count * K->field.ground_degree);
}

/* Goes through the non-zero entries of the matrix whose column i is x^(i step), for step 1 or 3.
 * An entry 1 or 2 in row j counts in places[2j] or places[2j + 1], and if there are `rows`, its
 * column is written at that place. Returns how many entries there are. */
static size_t walk_powers(const small_field *S, unsigned step, size_t columns, uint32_t *places,
                          uint16_t *rows) {
    const pbc_field *F = &S->field;
    pbc_word factor[SMALL_MAX_WORDS] = {2}, power[SMALL_MAX_WORDS] = {1};
    size_t weight = 0;
    if (step == 3) fe_cube(F, factor, factor);
    for (size_t column = 0; column < columns; column++, fe_mul(F, power, power, factor)) {
        for (size_t i = 0; i < F->words; i++) {
            for (pbc_word bits = power[i]; bits; bits &= bits - 1, weight++) {
                size_t row = 64 * (i % S->plane) + (size_t)__builtin_ctzll(bits);
                uint32_t place = places[2 * row + i / S->plane]++;
                if (rows) rows[place] = (uint16_t)column;
            }
        }
    }
    return weight;
}

static bool build_map(sliced_map *map, const small_field *S, unsigned step, size_t columns) {
    size_t m = S->field.ground_degree;
    uint32_t places[2 * SMALL_MAX_TERNARY_DEGREE] = {0}, next = 0;
    map->weight = walk_powers(S, step, columns, places, NULL);
    map->rows = malloc((2 * m + map->weight) * sizeof *map->rows);
    if (!map->rows) return false;
    for (size_t row = 0; row < m; row++) {
        uint32_t added = places[2 * row], subtracted = places[2 * row + 1];
        map->rows[next++] = (uint16_t)added;
        map->rows[next++] = (uint16_t)subtracted;
        places[2 * row] = next;
        places[2 * row + 1] = next + added;
        next += added + subtracted;
    }
    walk_powers(S, step, columns, places, map->rows);
    return true;
}

bool sliced_is_practical(const pbc_field *plain) {
    uint32_t places[2 * SMALL_MAX_TERNARY_DEGREE] = {0};
    size_t m = plain->ground_degree;
    return m * walk_powers(small_field_of(plain), 3, m, places, NULL) <= FROBENIUS_BUDGET;
}

const sliced_kernels *sliced_kernels_for(const pbc_field *plain) {
#if defined(__x86_64__)
    if (strcmp(plain->kernels, "avx2") == 0) return &sliced_avx2_kernels;
#endif
    (void)plain;
    return &sliced_portable_kernels;
}

bool sliced_init(sliced_field *K, const pbc_field *plain, size_t elements) {
    const sliced_kernels *kernels = sliced_kernels_for(plain);
    size_t m = plain->ground_degree, words = 2 * m * kernels->vector_words;
    size_t size = ((ROOM + elements) * words * sizeof(pbc_word) / CACHE_LINE + 1) * CACHE_LINE;
    *K = (sliced_field){.plain = small_field_of(plain), .kernels = kernels};
    K->room = aligned_alloc(CACHE_LINE, size);
    if (!K->room) return false;
    memset(K->room, 0, size);
    memset(K->room + ONE * words, 0xff, kernels->vector_words * sizeof(pbc_word));
    K->buffer = K->room + ROOM * words;
    K->field = (pbc_field){
        .words = words,
        .rank = 1,
        .ground_degree = m,
        .small_p = 3,
        .ground = &K->field,
        .one = K->room + ONE * words,
        .context = K,
        .add = add,
        .sub = sub,
        .neg = neg,
        .mul = mul,
        .square = square,
        .cube = cube,
        .inverse = inverse,
        .wide_words = 2 * words,
        .add_wide = add_wide,
        .sub_wide = sub_wide,
        .mul_wide = mul_wide,
        .reduce = reduce,
    };
    return build_map(&K->reduction, K->plain, 1, 2 * m - 1) &&
           build_map(&K->cubing, K->plain, 3, m);
}

void sliced_release(sliced_field *K) {
    free(K->reduction.rows);
    free(K->cubing.rows);
    free(K->room);
}
