/* A block: the digits that share one 32-bit word, or one word of each bit plane. The word size is
 * that of Harrison, Page and Smart, "Software implementation of finite fields of characteristic
 * three", whose sections the comments in this folder cite.
 *
 * A representation defines PRIME (the characteristic), PLANES and LANE (bits per digit in a plane),
 * includes this file, defines the four functions declared at its end, and includes ground.h.
 */
#include "lab_field.h"

enum { DIGITS = 32 / LANE };

/* Blocks live in arrays of pbc_word. */
typedef struct __attribute__((may_alias)) {
    uint32_t plane[PLANES];
} block;

/* Both shifts take 0 to DIGITS places. */
static inline block block_up(block a, size_t places) {
    for (int k = 0; k < PLANES; k++) a.plane[k] = (uint32_t)((uint64_t)a.plane[k] << LANE * places);
    return a;
}

static inline block block_down(block a, size_t places) {
    for (int k = 0; k < PLANES; k++) a.plane[k] = (uint32_t)((uint64_t)a.plane[k] >> LANE * places);
    return a;
}

/* The sum of blocks that have no place in common. */
static inline block block_join(block a, block b) {
    for (int k = 0; k < PLANES; k++) a.plane[k] |= b.plane[k];
    return a;
}

static inline block block_lowest(block a, size_t places) {
    return block_down(block_up(a, DIGITS - places), DIGITS - places);
}

static inline uint32_t block_bits(block a) { return a.plane[0] | a.plane[PLANES - 1]; }

static inline unsigned block_digit(block a, size_t place) {
    a = block_lowest(block_down(a, place), 1);
    if (PLANES == 2) return a.plane[0] + 2 * a.plane[PLANES - 1];
    return a.plane[0] == 3 ? 0 : a.plane[0];
}

static inline block block_of(unsigned digit) {
    block a = {{PLANES == 2 ? digit & 1 : digit}};
    if (PLANES == 2) a.plane[PLANES - 1] = digit >> 1;
    return a;
}

static inline block block_add(block a, block b);
static inline block block_neg(block a);
/* Returns the low half of the product of two polynomials. */
static inline block block_mul(block a, block b, block *high);
/* The same digits, with no bit set in any that is zero. */
static inline block block_canonical(block a);
