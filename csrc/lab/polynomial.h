/* Polynomials over F_p as arrays of n blocks, lowest first. Each representation compiles this
 * once, so that its block operations are inlined. */

/* Keeps one copy of a loop that has many callers. */
#define OUT_OF_LINE static __attribute__((noinline))

OUT_OF_LINE void poly_add(block *out, const block *a, const block *b, size_t n) {
    for (size_t i = 0; i < n; i++) out[i] = block_add(a[i], b[i]);
}

OUT_OF_LINE void poly_sub(block *out, const block *a, const block *b, size_t n) {
    for (size_t i = 0; i < n; i++) out[i] = block_add(a[i], block_neg(b[i]));
}

/* sum += digit * a. */
static void poly_add_multiple(block *sum, unsigned digit, const block *a, size_t n) {
    if (digit) (digit == 1 ? poly_add : poly_sub)(sum, sum, a, n);
}

static inline unsigned poly_digit(const block *a, size_t i) {
    return block_digit(a[i / DIGITS], i % DIGITS);
}

/* Leaves the blocks above the `count` digits as they are. */
OUT_OF_LINE void poly_from_digits(block *out, const uint8_t *digits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        block digit = block_up(block_of(digits[i]), i % DIGITS);
        out[i / DIGITS] = i % DIGITS ? block_join(out[i / DIGITS], digit) : digit;
    }
}

/* The degree plus one: 0 for zero. */
static size_t poly_length(const block *a, size_t n) {
    while (n--) {
        uint32_t bits = block_bits(block_canonical(a[n]));
        if (bits) return n * DIGITS + (31 - __builtin_clz(bits)) / LANE + 1;
    }
    return 0;
}

OUT_OF_LINE void poly_times_x(block *a, size_t n) {
    while (--n) a[n] = block_join(block_up(a[n], 1), block_down(a[n - 1], DIGITS - 1));
    a[0] = block_up(a[0], 1);
}

OUT_OF_LINE void poly_over_x(block *a, size_t n) {
    for (size_t i = 0; i + 1 < n; i++)
        a[i] = block_join(block_down(a[i], 1), block_up(a[i + 1], DIGITS - 1));
    a[n - 1] = block_down(a[n - 1], 1);
}

/* sum += a * c, where sum[n] is zero beforehand. */
OUT_OF_LINE void poly_add_row(block *sum, const block *a, block c, size_t n) {
    block carry = block_of(0);
    for (size_t i = 0; i < n; i++) {
        block high, low = block_mul(c, a[i], &high);
        sum[i] = block_add(sum[i], DIGITS > 1 ? block_add(low, carry) : low);
        carry = high;
    }
    sum[n] = carry;
}

/* Both products have 2n blocks, and square where a and b are the same array. */
OUT_OF_LINE void poly_schoolbook(block *out, const block *a, const block *b, size_t n) {
    memset(out, 0, 2 * n * sizeof *out);
    if (a != b) {
        for (size_t i = 0; i < n; i++) poly_add_row(out + i, a, b[i], n);
        return;
    }
    /* Each cross product counts twice, and 2 = -1. Characteristic 2 squares by thinning instead. */
    for (size_t i = 0; PRIME == 3 && i + 1 < n; i++)
        poly_add_row(out + 2 * i + 1, a + i + 1, block_neg(a[i]), n - i - 1);
    for (size_t i = 0; i < n; i++) {
        block high, low = block_mul(a[i], a[i], &high);
        out[2 * i] = block_add(out[2 * i], low);
        out[2 * i + 1] = block_add(out[2 * i + 1], high);
    }
}

OUT_OF_LINE void poly_karatsuba(block *out, const block *a, const block *b, size_t n) {
    if (n == 1) {
        out[0] = block_mul(a[0], b[0], &out[1]);
        return;
    }
    if (n < KARATSUBA_FROM) {
        poly_schoolbook(out, a, b, n);
        return;
    }
    size_t low = (n + 1) / 2, high = n / 2;
    block a_sum[low], b_sum[low], middle[2 * low];
    a_sum[low - 1] = a[low - 1];
    b_sum[low - 1] = b[low - 1];
    poly_add(a_sum, a, a + low, high);
    if (a != b) poly_add(b_sum, b, b + low, high);
    poly_karatsuba(middle, a_sum, a == b ? a_sum : b_sum, low);
    poly_karatsuba(out, a, b, low);
    poly_karatsuba(out + 2 * low, a + low, b + low, high);
    poly_sub(middle, middle, out, 2 * low);
    poly_sub(middle, middle, out + 2 * low, 2 * high);
    poly_add(out + low, out + low, middle, 2 * low);
}

/* The p-th power, on p n blocks, moves digit i to place p i (sections 3.2 and 4.2). */
static void poly_thin(block *out, const block *a, size_t n) {
    memset(out, 0, PRIME * n * sizeof *out);
    for (size_t i = 0; i < n; i++, out += PRIME) {
        for (size_t place = 0; place < DIGITS; place++) {
            block digit = block_lowest(block_down(a[i], place), 1);
            block *to = out + PRIME * place / DIGITS;
            *to = block_join(*to, block_up(digit, PRIME * place % DIGITS));
        }
    }
}

/* The same by a table of bytes, where a digit takes one bit of a plane. */
static void poly_thin_by_table(block *out, const block *a, size_t n, const uint32_t *thinned) {
    for (size_t i = 0; i < n; i++, out += PRIME) {
        for (int k = 0; k < PLANES; k++) {
            unsigned __int128 bits = 0;
            for (int shift = 0; shift < 32; shift += 8)
                bits |= (unsigned __int128)thinned[a[i].plane[k] >> shift & 255] << PRIME * shift;
            for (int j = 0; j < PRIME; j++) out[j].plane[k] = (uint32_t)(bits >> 32 * j);
        }
    }
}
