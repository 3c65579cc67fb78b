/* Type II (section 4): one word marks the digits that are 1, and another those that are 2. */
#define PRIME 3
#define PLANES 2
#define LANE 1
#define KARATSUBA_FROM 2
#define CONSTRUCTOR lab_type2_new
#include "block.h"

/* The seven-instruction addition, on words wide enough for a product. */
static inline void accumulate(uint64_t sum[2], uint64_t ones, uint64_t twos) {
    uint64_t t = (sum[0] | twos) ^ (sum[1] | ones), next_ones = (sum[1] | twos) ^ t;
    sum[1] = (sum[0] | ones) ^ t;
    sum[0] = next_ones;
}

static inline block block_add(block a, block b) {
    uint64_t sum[2] = {a.plane[0], a.plane[1]};
    accumulate(sum, b.plane[0], b.plane[1]);
    return (block){{(uint32_t)sum[0], (uint32_t)sum[1]}};
}

static inline block block_neg(block a) { return (block){{a.plane[1], a.plane[0]}}; }

/* Bit-serial. Masks choose between adding and subtracting, as a branch would mispredict. */
static inline block block_mul(block a, block b, block *high) {
    uint64_t sum[2] = {0, 0}, ones = a.plane[0], twos = a.plane[1];
    for (; block_bits(b); b = block_down(b, 1), ones <<= 1, twos <<= 1) {
        uint64_t plus = -(uint64_t)(b.plane[0] & 1), minus = -(uint64_t)(b.plane[1] & 1);
        accumulate(sum, (ones & plus) | (twos & minus), (twos & plus) | (ones & minus));
    }
    *high = (block){{(uint32_t)(sum[0] >> 32), (uint32_t)(sum[1] >> 32)}};
    return (block){{(uint32_t)sum[0], (uint32_t)sum[1]}};
}

static inline block block_canonical(block a) { return a; }

#include "ground.h"
