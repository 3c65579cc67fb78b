/* F_p^m for any modulus, in the representation that includes this file: see block.h. */
#include "polynomial.h"

/* Blocks enough for the modulus, which has one digit more than an element. */
static size_t span_of(const pbc_field *F) { return F->ground_degree / DIGITS + 1; }

static const block *modulus_of(const pbc_field *F) {
    return (const block *)lab_field_of(F)->modulus;
}

/* Copies an element into `span_of(F)` blocks. */
static void widen(const pbc_field *F, block *out, const pbc_word *a) {
    out[span_of(F) - 1] = block_of(0);
    memcpy(out, a, lab_field_of(F)->blocks * sizeof *out);
}

static void store(const pbc_field *F, pbc_word *out, const block *a) {
    out[F->words - 1] = 0;
    memcpy(out, a, lab_field_of(F)->blocks * sizeof *a);
}

/* Folds the n blocks of `wide`, which has room for one more, from the top down. A block needs
 * several folds where the modulus has a term just below x^m, as x^173 + x^166 + 2 has. */
OUT_OF_LINE void reduce(const pbc_field *F, pbc_word *out, block *wide, size_t n) {
    const lab_field *L = lab_field_of(F);
    size_t m = F->ground_degree;
    wide[n] = block_of(0);
    while (n-- > m / DIGITS) {
        size_t kept = n == m / DIGITS ? m % DIGITS : 0;
        for (block excess; block_bits(excess = block_down(wide[n], kept));) {
            wide[n] = block_lowest(wide[n], kept);
            for (size_t j = 0; j < L->term_count; j++) {
                size_t degree = n * DIGITS + kept - m + L->terms[j].degree, place = degree % DIGITS;
                block term = L->terms[j].negative ? block_neg(excess) : excess;
                block *to = wide + degree / DIGITS;
                to[0] = block_add(to[0], block_up(term, place));
                if (place) to[1] = block_add(to[1], block_down(term, DIGITS - place));
            }
        }
    }
    store(F, out, wide);
}

/* Full bit-serial (section 4.2): the sum of b_i a x^(stride i), reduced at each shift. */
OUT_OF_LINE void bit_serial(const pbc_field *F, pbc_word *out, const pbc_word *a,
                            const pbc_word *b, int stride) {
    size_t m = F->ground_degree, n = span_of(F);
    block sum[n], shifted[n];
    memset(sum, 0, sizeof sum);
    widen(F, shifted, a);
    for (size_t i = 0; i < m; i++) {
        poly_add_multiple(sum, poly_digit((const block *)b, i), shifted, n);
        for (int j = 0; j < stride; j++) {
            poly_times_x(shifted, n);
            poly_add_multiple(shifted, (PRIME - poly_digit(shifted, m)) % PRIME, modulus_of(F), n);
        }
    }
    store(F, out, sum);
}

static void mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    const lab_field *L = lab_field_of(F);
    if (L->multiplication == PBC_LAB_BIT_SERIAL) {
        bit_serial(F, out, a, b, 1);
        return;
    }
    block wide[2 * L->blocks + 1];
    (L->multiplication == PBC_LAB_KARATSUBA ? poly_karatsuba : poly_schoolbook)(
        wide, (const block *)a, (const block *)b, L->blocks);
    reduce(F, out, wide, 2 * L->blocks);
}

static void square(const pbc_field *F, pbc_word *out, const pbc_word *a) { mul(F, out, a, a); }

static void pth_power(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    const lab_field *L = lab_field_of(F);
    if (L->multiplication == PBC_LAB_BIT_SERIAL) {
        bit_serial(F, out, F->one, a, PRIME);
        return;
    }
    block wide[PRIME * L->blocks + 1];
    if (LANE == 1 && L->tables) poly_thin_by_table(wide, (const block *)a, L->blocks, L->thinned);
    else poly_thin(wide, (const block *)a, L->blocks);
    reduce(F, out, wide, PRIME * L->blocks);
}

/* A polynomial of the Euclidean algorithm. It is `factor` times the input, mod the modulus. */
typedef struct {
    block *value, *factor;
    size_t length;
} remainder_row;

static size_t blocks_for(size_t digits) { return (digits + DIGITS - 1) / DIGITS; }

/* The multiple of b that clears the constant term of a. In F_2 and F_3, 1/c = c. */
static unsigned cancelling(const block *a, const block *b) {
    return (PRIME - 1) * poly_digit(a, 0) * poly_digit(b, 0) % PRIME;
}

OUT_OF_LINE void remove_powers_of_x(const pbc_field *F, remainder_row *row) {
    const block *f = modulus_of(F);
    while (!poly_digit(row->value, 0)) {
        poly_add_multiple(row->factor, cancelling(row->factor, f), f, span_of(F));
        poly_over_x(row->factor, span_of(F));
        poly_over_x(row->value, blocks_for(row->length--));
    }
}

/* The ternary Euclidean algorithm of appendix A, which for p = 2 is the binary one. */
static void inverse(const pbc_field *F, pbc_word *out, const pbc_word *input) {
    size_t n = span_of(F);
    block rows[4][n];
    remainder_row a = {rows[0], rows[1], F->ground_degree + 1}, b = {rows[2], rows[3], 0};
    memcpy(a.value, modulus_of(F), sizeof rows[0]);
    memset(a.factor, 0, sizeof rows[0]);
    widen(F, b.value, input);
    widen(F, b.factor, F->one);
    b.length = poly_length(b.value, n);
    if (!b.length) { /* the printed loop would never end */
        fe_zero(F, out);
        return;
    }
    while (a.length) {
        remove_powers_of_x(F, &a);
        remove_powers_of_x(F, &b);
        remainder_row *longer = a.length >= b.length ? &a : &b, *shorter = longer == &a ? &b : &a;
        unsigned digit = cancelling(longer->value, shorter->value);
        poly_add_multiple(longer->value, digit, shorter->value, blocks_for(shorter->length));
        poly_add_multiple(longer->factor, digit, shorter->factor, n);
        longer->length = poly_length(longer->value, blocks_for(longer->length));
    }
    store(F, out, b.factor);
    if (poly_digit(b.value, 0) != 1) fe_neg(F, out, out);
}

/* The blocks in `count` elements, with the zero that pads each to a whole pbc_word. */
static size_t blocks_in(const void *context, size_t count) {
    return count * ((const pbc_field *)context)->words * (sizeof(pbc_word) / sizeof(block));
}

static void add(const void *context, pbc_word *out, const pbc_word *a, const pbc_word *b,
                size_t count) {
    poly_add((block *)out, (const block *)a, (const block *)b, blocks_in(context, count));
}

static void sub(const void *context, pbc_word *out, const pbc_word *a, const pbc_word *b,
                size_t count) {
    poly_sub((block *)out, (const block *)a, (const block *)b, blocks_in(context, count));
}

static void neg(const void *context, pbc_word *out, const pbc_word *a, const pbc_word *b,
                size_t count) {
    (void)b;
    for (size_t i = 0, n = blocks_in(context, count); i < n; i++)
        ((block *)out)[i] = block_neg(((const block *)a)[i]);
}

static bool is_zero(const pbc_field *F, const pbc_word *a) {
    return !poly_length((const block *)a, lab_field_of(F)->blocks);
}

static void import(const pbc_field *F, pbc_word *out, const uint8_t *digits) {
    fe_zero(F, out);
    poly_from_digits((block *)out, digits, F->ground_degree);
}

static void export(const pbc_field *F, uint8_t *digits, const pbc_word *a) {
    for (size_t i = 0, m = F->ground_degree; i < m; i++)
        digits[i] = (uint8_t)poly_digit((const block *)a, i);
}

lab_field *CONSTRUCTOR(const uint8_t *modulus, size_t m) {
    size_t words = (blocks_for(m) * sizeof(block) + sizeof(pbc_word) - 1) / sizeof(pbc_word);
    lab_field *L = lab_field_new(PRIME, modulus, m, words);
    if (!L) return NULL;
    L->blocks = blocks_for(m);
    L->is_zero = is_zero;
    *(block *)L->storage = block_of(1);
    poly_from_digits((block *)L->modulus, modulus, m + 1);
    pbc_field *F = &L->field;
    F->add = add;
    F->sub = sub;
    F->neg = neg;
    F->mul = mul;
    F->square = PRIME == 2 ? pth_power : square;
    F->cube = PRIME == 3 ? pth_power : fe_cube_by_products;
    F->inverse = inverse;
    F->import = import;
    F->export = export;
    return L;
}
