/* The sieve of the curve search. cffi reads this file, so it holds plain declarations only. */
#ifndef PBC_SEARCH_API_H
#define PBC_SEARCH_API_H

#include <stddef.h>
#include <stdint.h>

enum { PBC_SIEVE_MAX_LIMBS = 40, PBC_SIEVE_MAX_MODULUS = 16777216 };

/* A term sign * 2^position of a non-adjacent form (NAF). */
typedef struct {
    int32_t position, sign;
} pbc_naf_term;

/* Drops the numbers in `count` residue classes or, if `keep` is 1, all the others. */
typedef struct {
    uint32_t modulus, keep, count;
} pbc_sieve_rule;

/* Walks upwards through `count` positive integers of NAF weight `weight`, from the one whose terms,
 * highest first, are `first`. All must be below 2^(32 limbs). `residues` lists the classes of one
 * rule after another. Those that pass every rule go to `out`, which has room for them all, as
 * little-endian bytes. Returns their number, or -1 when memory runs out. */
int64_t pbc_sieve(uint32_t *out, size_t limbs, const pbc_naf_term *first, size_t weight,
                  size_t count, const pbc_sieve_rule *rules, size_t rule_count,
                  const uint32_t *residues);

#endif
