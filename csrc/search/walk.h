/* A walk upwards through the integers of one NAF weight, for sieve.c alone.
 *
 * The integers that differ only in their last term form a run. A wheel of small rules says which
 * last terms suit the residues of the other terms, so that most of a run is never written out. */
#ifndef PBC_SEARCH_WALK_H
#define PBC_SEARCH_WALK_H

#include <string.h>

#include "search/api.h"

/* Inlined, so that the common lengths get unrolled loops. */
#define BY_LENGTH static inline __attribute__((always_inline))

enum {
    MAX_POSITION = 32 * PBC_SIEVE_MAX_LIMBS,
    MAX_WEIGHT = MAX_POSITION / 2 + 1,
    LANES = 16,
    MAX_LANE_MODULUS = 127,
};

/* One residue for each rule of the wheel. Unused lanes stay 0, and ban nothing. */
typedef struct {
    uint8_t lane[LANES];
} lanes;

typedef struct {
    size_t weight, lanes_used;
    size_t stale; /* the rows of `sums` and `residues` that include this term are out of date */
    int32_t done; /* how much of the current run has been walked */
    pbc_naf_term terms[MAX_WEIGHT]; /* all but the last */
    uint32_t sums[MAX_WEIGHT * PBC_SIEVE_MAX_LIMBS]; /* row i is for the first i terms */
    lanes residues[MAX_WEIGHT], moduli, powers[MAX_POSITION + 1][2];
    uint64_t banned[LANES][MAX_LANE_MODULUS][2]; /* last positions below 64, for - and for + */
} naf_walk;

static inline int32_t highest_last_position(const naf_walk *walk, size_t limbs) {
    return walk->weight > 1 ? walk->terms[walk->weight - 2].position - 2 : (int32_t)(32 * limbs);
}

/* `walk` starts as zeros. A run is -2^top, ..., -2, -1, 1, 2, ..., 2^top. */
static void walk_start(naf_walk *walk, size_t limbs, const pbc_naf_term *first, size_t weight) {
    walk->weight = weight;
    memcpy(walk->terms, first, (weight - 1) * sizeof *first);
    pbc_naf_term last = first[weight - 1];
    int32_t top = highest_last_position(walk, limbs);
    walk->done = last.sign < 0 ? top - last.position : top + 1 + last.position;
}

/* Puts the rule on the wheel, if it is small enough and there is room. */
static void walk_add_rule(naf_walk *walk, pbc_sieve_rule rule, const uint32_t *classes,
                          size_t limbs) {
    uint32_t m = rule.modulus;
    if (m > MAX_LANE_MODULUS || walk->lanes_used == LANES) return;
    size_t lane = walk->lanes_used++;
    uint8_t dropped[2 * MAX_LANE_MODULUS];
    memset(dropped, (int)rule.keep, sizeof dropped);
    for (size_t i = 0; i < rule.count; i++)
        dropped[classes[i]] = dropped[classes[i] + m] = !rule.keep;
    walk->moduli.lane[lane] = (uint8_t)m;
    for (uint32_t position = 0, power = 1 % m; position <= 32 * limbs; position++) {
        for (int plus = 0; plus < 2; plus++) {
            uint32_t term = plus ? power : (m - power) % m;
            walk->powers[position][plus].lane[lane] = (uint8_t)term;
            for (uint32_t rest = 0; rest < m && position < 64; rest++)
                walk->banned[lane][rest][plus] |= (uint64_t)dropped[rest + term] << position;
        }
        power = 2 * power % m;
    }
}

static inline lanes add_lanes(lanes a, lanes b, lanes moduli) {
    for (size_t i = 0; i < LANES; i++) {
        uint8_t sum = a.lane[i] + b.lane[i], reduced = sum - moduli.lane[i];
        a.lane[i] = reduced < sum ? reduced : sum;
    }
    return a;
}

BY_LENGTH void add_term(uint32_t *out, const uint32_t *sum, pbc_naf_term term, size_t limbs) {
    size_t position = (size_t)term.position;
    int64_t addend = term.sign * ((int64_t)1 << position % 32), carry = 0;
    for (size_t j = 0; j < limbs; j++) {
        carry += sum[j] + (addend & -(int64_t)(j == position / 32));
        out[j] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* NAFs compare as their digit strings do. So this is an odometer, in which each term runs from its
 * most negative value to its most positive one, and leaves room for the terms below it. */
static inline void next_run(naf_walk *walk) {
    pbc_naf_term *terms = walk->terms;
    size_t i = walk->weight - 2;
    while (i && terms[i].sign > 0 && terms[i].position == terms[i - 1].position - 2) i--;
    if (terms[i].sign < 0 && (size_t)terms[i].position == 2 * (walk->weight - 1 - i))
        terms[i].sign = 1;
    else
        terms[i].position += terms[i].sign;
    walk->stale = i;
    walk->done = 0;
    while (++i < walk->weight - 1) terms[i] = (pbc_naf_term){terms[i - 1].position - 2, -1};
}

/* Writes sum + sign * 2^position in rising order, for each unbanned position in [low, high). */
BY_LENGTH uint32_t *write_half_run(uint32_t *out, const uint32_t *sum, int32_t sign, int32_t low,
                                   int32_t high, uint64_t banned, size_t limbs) {
    if (low < 0) low = 0;
    if (low >= high) return out;
    int32_t beyond = low > 64 ? low : 64; /* the wheel does not reach these */
    uint64_t open = low < 64 ? ~banned >> low << low : 0;
    if (high < 64) open &= ((uint64_t)1 << high) - 1;
    for (int32_t position = high - 1; sign < 0 && position >= beyond; position--, out += limbs)
        add_term(out, sum, (pbc_naf_term){position, sign}, limbs);
    for (; open; out += limbs) {
        int32_t position = sign < 0 ? 63 - __builtin_clzll(open) : __builtin_ctzll(open);
        open ^= (uint64_t)1 << position;
        add_term(out, sum, (pbc_naf_term){position, sign}, limbs);
    }
    for (int32_t position = beyond; sign > 0 && position < high; position++, out += limbs)
        add_term(out, sum, (pbc_naf_term){position, sign}, limbs);
    return out;
}

/* Walks past `count` integers. Writes those that the wheel lets through, and returns how many. */
BY_LENGTH size_t walk_on(uint32_t *out, size_t count, naf_walk *walk, size_t limbs) {
    size_t last = walk->weight - 1;
    uint32_t *end = out, *sums = walk->sums;
    while (count) {
        if (last && walk->done == 2 * highest_last_position(walk, limbs) + 2) next_run(walk);
        for (size_t i = walk->stale; i < last; i++) {
            pbc_naf_term term = walk->terms[i];
            add_term(sums + (i + 1) * limbs, sums + i * limbs, term, limbs);
            lanes power = walk->powers[term.position][term.sign > 0];
            walk->residues[i + 1] = add_lanes(walk->residues[i], power, walk->moduli);
        }
        uint64_t banned[2] = {0, 0};
        for (size_t lane = 0; lane < LANES; lane++)
            for (int plus = 0; plus < 2; plus++)
                banned[plus] |= walk->banned[lane][walk->residues[last].lane[lane]][plus];

        int32_t half = highest_last_position(walk, limbs) + 1, from = walk->done, to = 2 * half;
        if (count < (size_t)(to - from)) to = from + (int32_t)count;
        const uint32_t *sum = sums + last * limbs;
        end = write_half_run(end, sum, -1, half - to, half - from, banned[0], limbs);
        end = write_half_run(end, sum, 1, from - half, to - half, banned[1], limbs);
        count -= (size_t)(to - from);
        walk->done = to;
    }
    return (size_t)(end - out) / limbs;
}

#endif
