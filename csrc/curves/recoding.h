/* Scalars as signed digits, in radix 2 or 3. Digits run from the lowest to the highest. */
#ifndef PBC_RECODING_H
#define PBC_RECODING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The widest windows. */
enum { MAX_SLIDING_SPAN = 256, MAX_FIXED_SPAN = 1 << 16 };

/* The plain digits of a magnitude, without leading zeros. */
typedef struct {
    uint8_t *digits;
    size_t length;
    unsigned radix;
    bool negative;
} numeral;

/* Non-zero digits: the value is the sum of digit * radix^position. */
typedef struct {
    uint32_t position;
    int32_t digit;
} scalar_term;

/* radix^width: how many values a window tells apart. */
static inline size_t window_span(unsigned radix, unsigned width) {
    size_t span = 1;
    while (width--) span *= radix;
    return span;
}

/* The narrowest sliding window: its digits are 1 and -1. */
static inline unsigned narrowest_window(unsigned radix) {
    return radix == 2 ? 2 : 1;
}

/* How many positive integers up to `limit` are prime to the radix. Sliding windows have only such
 * digits, so this also numbers the entries of their table, from 1. */
static inline size_t units_up_to(unsigned radix, size_t limit) {
    return limit - (radix == 2 ? limit / 2 : limit / 3);
}

/* Enough digits for any integer below 2^bits. */
static inline size_t digits_for_bits(unsigned radix, size_t bits) {
    return radix == 2 ? bits : bits * 631 / 1000 + 1;
}

/* Reads `count` integers of `size` bytes each into one allocation for free(), or gives NULL. */
numeral *numerals_read(unsigned radix, const uint8_t *bytes, size_t size, size_t count,
                       bool is_signed);
size_t numerals_longest(const numeral *numerals, size_t count);

/* Writes at most length + 1 terms, with digits prime to the radix and at most span/2 in size.
 * Returns how many. */
size_t recode_sliding(scalar_term *terms, const numeral *k, unsigned width);
/* The signed digit of a fixed window, at most span/2 in size. Ask for windows 0 to length/width
 * in turn, with `carry` false at first. */
int32_t recode_fixed(const numeral *k, unsigned width, size_t window, bool *carry);

#endif
