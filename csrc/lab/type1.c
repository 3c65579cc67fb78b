/* Type I (section 3): a digit in each byte, where 3 is a second form of 0. */
#define PRIME 3
#define PLANES 1
#define LANE 8
#define KARATSUBA_FROM 8
#define CONSTRUCTOR lab_type1_new
#include "block.h"

enum { LOW_BITS = 0x01010101, LOW_NIBBLES = 0x0F0F0F0F };

/* Brings bytes of up to 6 back to 0..3. */
static inline block fold(uint32_t x) { return (block){{x - 3 * (x >> 2 & LOW_BITS)}}; }

/* Montgomery reduction of bytes of up to 36, with R = 16, which is 1 mod 3. */
static inline block montgomery(uint32_t x) { return fold((x + 3 * (5 * x & LOW_NIBBLES)) >> 4); }

static inline block block_add(block a, block b) { return fold(a.plane[0] + b.plane[0]); }

/* Swaps the two bits of each digit. 3 - a would fill the unused places with 3s. */
static inline block block_neg(block a) {
    return (block){{(a.plane[0] & LOW_BITS) << 1 | (a.plane[0] >> 1 & LOW_BITS)}};
}

static inline block block_mul(block a, block b, block *high) {
    uint64_t product = (uint64_t)a.plane[0] * b.plane[0];
    *high = montgomery((uint32_t)(product >> 32));
    return montgomery((uint32_t)product);
}

static inline block block_canonical(block a) {
    return (block){{a.plane[0] - 3 * (a.plane[0] & a.plane[0] >> 1 & LOW_BITS)}};
}

#include "ground.h"
