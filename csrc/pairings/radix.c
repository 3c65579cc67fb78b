/* Miller's loop in base p on a supersingular curve in characteristic p = 2 or 3, with affine
 * points and no denominators: Barreto, Kim, Lynn and Scott, "Efficient algorithms for
 * pairing-based cryptosystems", section 5. */
#include "../fields/f2m_tower.h"
#include "../fields/f3m_tower.h"
#include "../fields/small_field.h"
#include "small_loop.h"

/* A prepared function is two elements u and v, then its kind in one word. */
enum function_kind {
    CONSTANT, /* 1 */
    VERTICAL, /* X - u */
    SLOPED,   /* Y - uX + v */
    PARABOLA  /* vY - (u - X)^2 */
};

static size_t function_words(const pbc_field *K) {
    return 2 * K->words + 1;
}

static void set_kind(const pbc_field *K, pbc_word *function, enum function_kind kind) {
    function[2 * K->words] = kind;
}

/* ---- The multiples T of the Miller point. Each has Z = 1 or is the identity. ---- */

static bool is_identity(const pbc_field *K, const pbc_word *T) {
    return fe_is_zero(K, T + 2 * K->words);
}

/* Completes the line through T whose slope is already in place. */
static void pass_through(const pbc_field *K, pbc_word *line, const pbc_word *T) {
    size_t n = K->words;
    fe_mul(K, line + n, line, T);
    fe_sub(K, line + n, line + n, T + n);
    set_kind(K, line, SLOPED);
}

/* x^2 + 1 in characteristic 2, and 1/y in characteristic 3. */
static void tangent_slope(const pbc_field *K, pbc_word *slope, const pbc_word *T) {
    if (K->small_p == 2) {
        fe_square(K, slope, T);
        fe_add_integer(K, slope, slope, 1);
    } else {
        fe_inverse(K, slope, T + K->words);
    }
}

/* T becomes pT. */
static void prepare_step(const pbc_group *G, pbc_word *function, pbc_word *T) {
    const pbc_field *K = G->field;
    if (is_identity(K, T)) {
        set_kind(K, function, CONSTANT);
        return;
    }
    if (K->small_p == 2) {
        tangent_slope(K, function, T);
        pass_through(K, function, T);
    } else {
        fe_cube(K, function, T);
        fe_add_integer(K, function, function, G->b);
        fe_cube(K, function + K->words, T + K->words);
        set_kind(K, function, PARABOLA);
    }
    G->step(G, T, T);
}

/* T becomes T + P, where -P is also given. */
static void prepare_addition(const pbc_group *G, pbc_word *line, pbc_word *T, const pbc_word *P,
                             const pbc_word *minus_P) {
    const pbc_field *K = G->field;
    size_t n = K->words;
    bool same_x = fe_equal(K, T, P);
    if (is_identity(K, T) || (same_x && fe_equal(K, T + n, minus_P + n))) {
        fe_copy(K, line, P);
        set_kind(K, line, VERTICAL);
        G->add(G, T, T, P);
        return;
    }
    if (same_x) {
        tangent_slope(K, line, T);
    } else {
        K->sub(K->context, line, T, P, 2);
        fe_inverse(K, line, line);
        fe_mul(K, line, line, line + n);
    }
    pass_through(K, line, T);

    FE(K, slope_squared);
    fe_square(K, slope_squared, line);
    fe_add(K, T, T, P);
    fe_sub(K, T, slope_squared, T);
    fe_mul(K, T + n, line, T);
    fe_sub(K, T + n, T + n, line + n);
    G->negate(G, T, T);
}

static int prepare(const pbc_loop *loop, pbc_word *function, const pbc_word *point) {
    const small_loop *L = (const small_loop *)loop;
    const pbc_group *G = loop->miller_curve;
    pbc_word T[G->words], negated[G->words];
    memset(function, 0, loop->prepared_words * sizeof *function);
    memcpy(T, point, sizeof T);
    G->negate(G, negated, point);
    for (size_t i = 1; i < L->length; i++) {
        prepare_step(G, function, T);
        function += function_words(G->field);
        if (!L->digits[i]) continue;
        bool positive = L->digits[i] > 0;
        prepare_addition(G, function, T, positive ? point : negated, positive ? negated : point);
        function += function_words(G->field);
    }
    return 0;
}

/* ---- Values at the distorted image of (x, y) ---- */

/* X = x + 1 + s and Y = y + xs + t. */
static void mul_binary(const pbc_field *F, pbc_word *f, enum function_kind kind, const pbc_word *u,
                       const pbc_word *v, const pbc_word *x, const pbc_word *y) {
    const pbc_field *K = F->ground;
    size_t n = K->words;
    FE(F, value);
    fe_zero(F, value);
    fe_add_integer(K, value, x, 1);
    if (kind == VERTICAL) {
        fe_add(K, value, value, u);
        fe_copy(K, value + n, K->one);
        fe_mul(F, f, f, value);
        return;
    }
    fe_mul(K, value, value, u);
    fe_add(K, value, value, v);
    fe_add(K, value, value, y);
    fe_add(K, value + n, x, u);
    f2m4_mul_line(F, f, value);
}

/* X = rho - x and Y = y sigma. Each case multiplies by minus the function. */
static void mul_ternary(const pbc_field *F, pbc_word *f, enum function_kind kind, const pbc_word *u,
                        const pbc_word *v, const pbc_word *x, const pbc_word *y) {
    const pbc_field *K = F->ground;
    size_t n = K->words;
    pbc_word line[3 * n];
    if (kind == PARABOLA) {
        fe_add(K, line + 2 * n, u, x);
        fe_square(K, line, line + 2 * n);
        fe_mul(K, line + n, v, y);
        fe_neg(K, line + n, line + n);
    } else if (kind == SLOPED) {
        fe_mul(K, line, u, x);
        fe_add(K, line, line, v);
        fe_copy(K, line + n, y);
        K->neg(K->context, line, line, line, 2);
        fe_copy(K, line + 2 * n, u);
    } else {
        fe_add(K, line, u, x);
        fe_zero(K, line + n);
        fe_neg(K, line + 2 * n, K->one);
    }
    f3m6_mul_line(F, f, line, kind == PARABOLA);
    fe_neg(F, f, f);
}

static void mul_function(const pbc_field *F, pbc_word *f, const pbc_word *function,
                         const pbc_word *other) {
    size_t n = F->ground->words;
    enum function_kind kind = (enum function_kind)function[2 * n];
    if (kind == CONSTANT) return;
    (F->small_p == 2 ? mul_binary : mul_ternary)(F, f, kind, function, function + n, other,
                                                 other + n);
}

static void evaluate(const small_loop *L, pbc_word *f, const pbc_word *function,
                     const pbc_word *other) {
    const pbc_field *F = L->loop.target;
    fe_copy(F, f, F->one);
    for (size_t i = 1; i < L->length; i++) {
        small_pth_power(F, f, f);
        for (int left = L->digits[i] ? 2 : 1; left--; function += function_words(F->ground))
            mul_function(F, f, function, other);
    }
}

pbc_loop *pbc_radix_loop_new(const pbc_group *curve, const pbc_field *target,
                             const int8_t *digits, size_t length) {
    small_loop *L = small_loop_new(curve, target, length);
    if (!L) return NULL;
    memcpy(L->digits, digits, length);
    L->length = length;
    L->evaluate = evaluate;
    for (size_t i = 1; i < length; i++)
        L->loop.prepared_words += (digits[i] ? 2 : 1) * function_words(curve->field);
    if (L->loop.prepared_words) L->loop.prepare = prepare;
    return &L->loop;
}
