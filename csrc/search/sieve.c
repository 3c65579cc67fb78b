/* Enumerates integers of one NAF weight, and strikes out residue classes.
 *
 * Such integers are too sparse for Eratosthenes' strides. So each rule is one branch-free pass over
 * the numbers still standing, and the caller puts the rules that drop the most first. */
#include <stdlib.h>

#include "search/walk.h"

/* The first rules thin out each block while it is in the cache. The rest then run once. */
enum { BLOCK = 65536, EARLY_RULES = 32 };

/* The fractional part of 2^(32 j) / modulus for each limb j, rounded up to 64 bits. */
static void limb_fractions(uint64_t *fractions, uint64_t modulus, size_t limbs) {
    uint64_t power = 1 % modulus;
    for (size_t j = 0; j < limbs; j++) {
        uint64_t high = (power << 32) / modulus;
        power = (power << 32) % modulus;
        fractions[j] = (high << 32) + (power << 32) / modulus + 1;
    }
}

/* The remainder of n is the modulus times the fractional part of n / modulus (Lemire, Kaser and
 * Kurz). That part is too large by at most (limbs + 1) / 2^32, which is below 1 / modulus. */
BY_LENGTH size_t apply_rule(uint32_t *numbers, size_t count, pbc_sieve_rule rule,
                            const uint64_t *listed, size_t limbs) {
    uint64_t fractions[PBC_SIEVE_MAX_LIMBS];
    limb_fractions(fractions, rule.modulus, limbs);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t fraction = 0;
        for (size_t j = 0; j < limbs; j++) fraction += numbers[i * limbs + j] * fractions[j];
        uint64_t residue = ((fraction >> 32) + 1) * rule.modulus >> 32;
        memmove(numbers + kept * limbs, numbers + i * limbs, limbs * sizeof *numbers);
        kept += (listed[residue / 64] >> residue % 64 & 1) == rule.keep;
    }
    return kept;
}

/* `listed` is a bit set that is empty before and after. */
BY_LENGTH size_t apply_rules(uint32_t *numbers, size_t count, const pbc_sieve_rule *rules,
                             size_t rule_count, const uint32_t *residues, uint64_t *listed,
                             size_t limbs) {
    for (size_t i = 0; i < rule_count && count; residues += rules[i++].count) {
        for (size_t j = 0; j < rules[i].count; j++)
            listed[residues[j] / 64] |= (uint64_t)1 << residues[j] % 64;
        count = apply_rule(numbers, count, rules[i], listed, limbs);
        for (size_t j = 0; j < rules[i].count; j++) listed[residues[j] / 64] = 0;
    }
    return count;
}

BY_LENGTH size_t sift(uint32_t *out, naf_walk *walk, size_t count, const pbc_sieve_rule *rules,
                      size_t rule_count, const uint32_t *residues, uint64_t *listed, size_t limbs) {
    size_t early = rule_count < EARLY_RULES ? rule_count : EARLY_RULES, kept = 0;
    for (size_t done = 0; done < count; done += BLOCK) {
        size_t size = count - done < BLOCK ? count - done : BLOCK;
        size = walk_on(out + kept * limbs, size, walk, limbs);
        kept += apply_rules(out + kept * limbs, size, rules, early, residues, listed, limbs);
    }
    for (size_t i = 0; i < early; i++) residues += rules[i].count;
    return apply_rules(out, kept, rules + early, rule_count - early, residues, listed, limbs);
}

static void to_little_endian(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4] = {words[i], words[i] >> 8, words[i] >> 16, words[i] >> 24};
        memcpy(words + i, bytes, sizeof bytes);
    }
}

int64_t pbc_sieve(uint32_t *out, size_t limbs, const pbc_naf_term *first, size_t weight,
                  size_t count, const pbc_sieve_rule *rules, size_t rule_count,
                  const uint32_t *residues) {
    uint32_t largest = 0;
    for (size_t i = 0; i < rule_count; i++)
        if (rules[i].modulus > largest) largest = rules[i].modulus;
    uint64_t *listed = calloc(largest / 64 + 1, sizeof *listed);
    naf_walk *walk = calloc(1, sizeof *walk);
    int64_t kept = -1;
    if (listed && walk) {
        walk_start(walk, limbs, first, weight);
        for (size_t i = 0, start = 0; i < rule_count && i < EARLY_RULES; start += rules[i++].count)
            walk_add_rule(walk, rules[i], residues + start, limbs);
#define SIFT(length) sift(out, walk, count, rules, rule_count, residues, listed, length)
        kept = limbs == 1   ? SIFT(1)
               : limbs == 2 ? SIFT(2)
               : limbs == 3 ? SIFT(3)
               : limbs == 4 ? SIFT(4)
                            : SIFT(limbs);
        to_little_endian(out, (size_t)kept * limbs);
    }
    free(listed);
    free(walk);
    return kept;
}
