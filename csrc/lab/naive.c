/* The naive representation of F_3^m: an array of integers (section 6). */
#define PRIME 3
#define PLANES 1
#define LANE 32
#define KARATSUBA_FROM 16
#define CONSTRUCTOR lab_naive_new
#include "block.h"

static inline block block_add(block a, block b) {
    uint32_t c = a.plane[0] + b.plane[0];
    return block_of(c >= 3 ? c - 3 : c);
}

static inline block block_neg(block a) { return block_of(a.plane[0] ? 3 - a.plane[0] : 0); }

static inline block block_mul(block a, block b, block *high) {
    *high = block_of(0);
    return block_of(a.plane[0] * b.plane[0] % 3);
}

static inline block block_canonical(block a) { return a; }

#include "ground.h"
