/* Products in an extension. They stay wide through the whole tower, so that each ground
 * coefficient is reduced once: Aranha, Karabina, Longa, Gebotys and Lopez, "Faster explicit
 * formulas for computing pairings over ordinary curves". */
#include "extension.h"
#include "natural.h"

#define WIDE_FE(F, name) pbc_word name[(F)->wide_words]

static void reduce(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    const pbc_field *K = F->base;
    for (const pbc_word *end = out + F->words; out < end; out += K->words, a += K->wide_words)
        K->reduce(K, out, a);
}

static void mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    WIDE_FE(F, product);
    F->mul_wide(F, product, a, b);
    reduce(F, out, product);
}

static void square(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    WIDE_FE(F, product);
    F->square_wide(F, product, a);
    reduce(F, out, product);
}

/* Coefficient k of a product, whose terms from t^degree up are kept apart, in `high`. */
static pbc_word *product_term(const pbc_field *F, pbc_word *low, pbc_word *high, size_t k) {
    size_t offset = k * F->base->wide_words;
    return offset < F->wide_words ? low + offset : high + (offset - F->wide_words);
}

/* Reduces such a product by the modulus, into `low`. */
static void fold(const pbc_field *F, pbc_word *low, pbc_word *high) {
    const extension_field *E = as_extension(F);
    for (size_t k = E->degree - 1; k--;) {
        const pbc_word *top = high + k * F->base->wide_words;
        for (size_t i = 0; i < E->degree; i++) {
            if (constant_is(&E->tail[i], 0)) continue;
            pbc_word *term = product_term(F, low, high, k + i);
            constant_mul_add(F->base, &E->tail[i], WIDE, term, term, top);
        }
    }
}

/* out = (a0 + a1)(b0 + b1) */
ALWAYS_INLINE void product_of_sums(const pbc_field *K, pbc_word *out, const pbc_word *a0,
                                   const pbc_word *a1, const pbc_word *b0, const pbc_word *b1) {
    FE(K, a_sum);
    FE(K, b_sum);
    fe_add(K, a_sum, a0, a1);
    fe_add(K, b_sum, b0, b1);
    K->mul_wide(K, out, a_sum, b_sum);
}

/* Karatsuba: three products. */
static void quadratic_mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    const extension_field *E = as_extension(F);
    const pbc_field *K = F->base;
    const pbc_word *a1 = a + K->words, *b1 = b + K->words;
    pbc_word *c1 = out + K->wide_words;
    WIDE_FE(K, c2);
    product_of_sums(K, c1, a, a1, b, b1);
    K->mul_wide(K, out, a, b);
    K->mul_wide(K, c2, a1, b1);
    width_sub(K, WIDE, c1, c1, out);
    if (!constant_is(&E->tail[1], 1)) { /* or else these two cancel */
        width_sub(K, WIDE, c1, c1, c2);
        if (!E->binomial) constant_mul_add(K, &E->tail[1], WIDE, c1, c1, c2);
    }
    constant_mul_add(K, &E->tail[0], WIDE, out, out, c2);
}

/* For t^2 = c, with v = a0 a1: (a0 + a1)(a0 + c a1) - (1 + c)v + 2vt, in two products. */
ALWAYS_INLINE void complex_square(const pbc_field *F, fe_width width, pbc_word *out,
                                  const pbc_word *a) {
    const extension_field *E = as_extension(F);
    const pbc_field *K = F->base;
    const pbc_word *a1 = a + K->words;
    fe_binary *multiply = width == WIDE ? K->mul_wide : K->mul;
    FE(K, sum);
    FE(K, twisted_sum);
    pbc_word v[width_words(K, width)], *c1 = out + width_words(K, width);
    fe_add(K, sum, a, a1);
    constant_mul_add(K, &E->tail[0], NARROW, twisted_sum, a, a1);
    multiply(K, v, a, a1);
    multiply(K, out, sum, twisted_sum);
    if (!E->complex) {
        constant_mul_add(K, &E->tail[0], width, c1, v, v);
        width_sub(K, width, out, out, c1);
    }
    width_add(K, width, c1, v, v);
}

/* Reducing the two products at once takes no more reductions, and keeps the additions narrow. */
static void complex_square_narrow(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    complex_square(F, NARROW, out, a);
}

static void complex_square_wide(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    complex_square(F, WIDE, out, a);
}

/* Karatsuba: six products. */
static void cubic_mul_terms(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b,
                            pbc_word *high) {
    const pbc_field *K = F->base;
    size_t n = K->words, w = K->wide_words;
    const pbc_word *a1 = a + n, *a2 = a1 + n, *b1 = b + n, *b2 = b1 + n;
    pbc_word *c1 = out + w, *c2 = c1 + w, *c3 = high, *c4 = high + w;
    WIDE_FE(K, v1);
    K->mul_wide(K, out, a, b);
    K->mul_wide(K, v1, a1, b1);
    K->mul_wide(K, c4, a2, b2);
    product_of_sums(K, c1, a, a1, b, b1);
    product_of_sums(K, c2, a, a2, b, b2);
    product_of_sums(K, c3, a1, a2, b1, b2);
    width_sub(K, WIDE, c1, c1, out);
    width_sub(K, WIDE, c1, c1, v1);
    width_sub(K, WIDE, c2, c2, out);
    width_sub(K, WIDE, c2, c2, c4);
    width_add(K, WIDE, c2, c2, v1);
    width_sub(K, WIDE, c3, c3, v1);
    width_sub(K, WIDE, c3, c3, c4);
}

/* SQR2 of Chung and Hasan, "Asymmetric squaring formulae": three squares and two products. */
static void cubic_square_terms(const pbc_field *F, pbc_word *out, const pbc_word *a,
                               const pbc_word *b, pbc_word *high) {
    (void)b;
    const pbc_field *K = F->base;
    size_t n = K->words, w = K->wide_words;
    const pbc_word *a1 = a + n, *a2 = a1 + n;
    pbc_word *c1 = out + w, *c2 = c1 + w, *c3 = high, *c4 = high + w;
    FE(K, factor);
    fe_add(K, factor, a1, a1);
    K->mul_wide(K, c1, a, factor);
    K->mul_wide(K, c3, a2, factor);
    fe_sub(K, factor, a, a1);
    fe_add(K, factor, factor, a2);
    K->square_wide(K, out, a);
    K->square_wide(K, c2, factor);
    K->square_wide(K, c4, a2);
    width_add(K, WIDE, c2, c2, c1);
    width_add(K, WIDE, c2, c2, c3);
    width_sub(K, WIDE, c2, c2, out);
    width_sub(K, WIDE, c2, c2, c4);
}

ALWAYS_INLINE void cubic_product(const pbc_field *F, cubic_terms *terms, pbc_word *out,
                                 const pbc_word *a, const pbc_word *b) {
    const extension_field *E = as_extension(F);
    size_t w = F->base->wide_words;
    pbc_word high[2 * w];
    terms(F, out, a, b, high);
    if (E->binomial) {
        constant_mul_add(F->base, &E->tail[0], WIDE, out, out, high);
        constant_mul_add(F->base, &E->tail[0], WIDE, out + w, out + w, high + w);
    } else {
        fold(F, out, high);
    }
}

static void cubic_mul(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_word *b) {
    cubic_product(F, as_extension(F)->cubic_mul, out, a, b);
}

static void cubic_square(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    cubic_product(F, as_extension(F)->cubic_square, out, a, a);
}

/* Any degree. A square takes each cross product once, and doubles it. */
static void schoolbook_mul(const pbc_field *F, pbc_word *out, const pbc_word *a,
                           const pbc_word *b) {
    const pbc_field *K = F->base;
    size_t degree = as_extension(F)->degree, n = K->words;
    pbc_word high[F->wide_words - K->wide_words];
    WIDE_FE(K, product);
    memset(out, 0, F->wide_words * sizeof *out);
    memset(high, 0, sizeof high);
    for (size_t i = 0; i < degree; i++) {
        for (size_t j = a == b ? i : 0; j < degree; j++) {
            pbc_word *term = product_term(F, out, high, i + j);
            K->mul_wide(K, product, a + i * n, b + j * n);
            width_add(K, WIDE, term, term, product);
            if (a == b && i != j) width_add(K, WIDE, term, term, product);
        }
    }
    fold(F, out, high);
}

static void square_as_product(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    F->mul_wide(F, out, a, a);
}

void extension_set_products(extension_field *E) {
    pbc_field *F = &E->field;
    F->mul = mul;
    F->square = square;
    F->reduce = reduce;
    E->cubic_mul = cubic_mul_terms;
    E->cubic_square = cubic_square_terms;
    F->mul_wide = E->degree == 2 ? quadratic_mul : E->degree == 3 ? cubic_mul : schoolbook_mul;
    F->square_wide = E->degree == 3 ? cubic_square : square_as_product;
    if (E->degree == 2 && E->binomial) {
        F->square = complex_square_narrow;
        F->square_wide = complex_square_wide;
    }
}
