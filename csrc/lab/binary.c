/* F_2^m by the methods of Type II, as the benchmark of section 6: a digit in each bit. */
#define PRIME 2
#define PLANES 1
#define LANE 1
#define KARATSUBA_FROM 2
#define CONSTRUCTOR lab_binary_new
#include "block.h"

static inline block block_add(block a, block b) { return (block){{a.plane[0] ^ b.plane[0]}}; }

static inline block block_neg(block a) { return a; }

static inline block block_mul(block a, block b, block *high) {
    uint64_t sum = 0, shifted = a.plane[0];
    for (uint32_t bits = b.plane[0]; bits; bits >>= 1, shifted <<= 1)
        sum ^= shifted & -(uint64_t)(bits & 1);
    *high = (block){{(uint32_t)(sum >> 32)}};
    return (block){{(uint32_t)sum}};
}

static inline block block_canonical(block a) { return a; }

#include "ground.h"
