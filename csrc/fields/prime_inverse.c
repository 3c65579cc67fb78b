/* Division modulo p in variable time: Bernstein and Yang, "Fast constant-time gcd computation and
 * modular inversion". Each round works out 62 division steps from the low words alone. */
#include "natural.h"
#include "prime.h"

/* Integers are held in base 2^62. The top limb carries the sign; the others are not negative. */
enum { STEPS = 62, MAX_LIMBS = 64 * FP_MAX_WORDS / STEPS + 1 };
#define LIMB_MASK (((pbc_word)1 << STEPS) - 1)

typedef int64_t limb;
typedef __int128 double_limb;

/* Sends (f, g) to (uf + vg, qf + rg)/2^62. */
typedef struct {
    limb u, v, q, r;
    limb x_multiple, y_multiple;
} transition;

/* The empty statement stops gcc from widening `fixed` outside a loop, and then taking three
 * multiplications for one. */
ALWAYS_INLINE double_limb product(limb fixed, limb a) {
    __asm__ volatile("" : "+r"(fixed));
    return (double_limb)fixed * a;
}

static void to_limbs(limb *out, size_t limbs, const pbc_word *a, size_t words) {
    for (size_t i = 0; i < limbs; i++) {
        size_t word = i * STEPS / 64;
        double_word pair = word < words ? a[word] : 0;
        if (word + 1 < words) pair |= (double_word)a[word + 1] << 64;
        out[i] = (limb)(pair >> i * STEPS % 64 & LIMB_MASK);
    }
}

static void from_limbs(pbc_word *out, size_t words, const limb *a) {
    for (size_t i = 0; i < words; i++) {
        size_t low = i * 64 / STEPS;
        double_word pair = (double_word)a[low + 1] << STEPS | (pbc_word)a[low];
        out[i] = (pbc_word)(pair >> i * 64 % STEPS);
    }
}

/* Takes all the halvings in a row at once, and cancels up to six bits of g at a time. */
static transition division_steps(int *delta, pbc_word f, pbc_word g) {
    pbc_word u = 1, v = 0, q = 0, r = 1;
    for (int left = STEPS;;) {
        int zeros = __builtin_ctzll(g | (pbc_word)1 << left);
        g >>= zeros, u <<= zeros, v <<= zeros;
        *delta += zeros, left -= zeros;
        if (!left) return (transition){(limb)u, (limb)v, (limb)q, (limb)r, 0, 0};
        if (*delta > 0) {
            pbc_word old_f = f, old_u = u, old_v = v;
            f = g, u = q, v = r;
            g = -old_f, q = -old_u, r = -old_v;
            *delta = -*delta;
        }
        int bits = 1 - *delta < left ? 1 - *delta : left;
        /* f (f^2 - 2) = -1/f mod 64 */
        pbc_word multiple = g * f * (f * f - 2) & 63 & (((pbc_word)1 << bits) - 1);
        g += multiple * f, q += multiple * u, r += multiple * v;
    }
}

/* Applies t to (x, y). Unless p is NULL, t's multiples of it are added before the division. */
ALWAYS_INLINE void apply(const transition *t, limb *x, limb *y, size_t limbs, const limb *p) {
    double_limb new_x = 0, new_y = 0;
    for (size_t i = 0; i < limbs; i++) {
        new_x += product(t->u, x[i]) + product(t->v, y[i]) + (p ? product(t->x_multiple, p[i]) : 0);
        new_y += product(t->q, x[i]) + product(t->r, y[i]) + (p ? product(t->y_multiple, p[i]) : 0);
        if (i) x[i - 1] = (limb)(new_x & LIMB_MASK), y[i - 1] = (limb)(new_y & LIMB_MASK);
        new_x >>= STEPS, new_y >>= STEPS;
    }
    x[limbs - 1] = (limb)new_x, y[limbs - 1] = (limb)new_y;
}

/* The multiple of p that makes ud + ve divisible by 2^62, and keeps the quotient in (-2p, p). */
static limb multiple_of_p(const fp_modulus *M, limb u, limb v, const limb *d, const limb *e,
                          size_t limbs) {
    limb multiple = (d[limbs - 1] < 0 ? u : 0) + (e[limbs - 1] < 0 ? v : 0);
    pbc_word low = (pbc_word)u * (pbc_word)d[0] + (pbc_word)v * (pbc_word)e[0];
    return multiple - (limb)(((pbc_word)multiple - low * M->negative_inverse) & LIMB_MASK);
}

/* a = sign * a + multiple * p, where both factors are -1, 0 or 1. */
static void adjust(limb *a, limb sign, const limb *p, limb multiple, size_t limbs) {
    limb carry = 0;
    for (size_t i = 0; i < limbs; i++) {
        carry += sign * a[i] + multiple * p[i];
        a[i] = i + 1 < limbs ? (limb)((pbc_word)carry & LIMB_MASK) : carry;
        carry >>= STEPS;
    }
}

static bool is_zero(const limb *a, size_t limbs) {
    while (limbs && !a[limbs - 1]) limbs--;
    return !limbs;
}

/* Drops the top limbs if they hold nothing but signs. */
static size_t shorten(limb *f, limb *g, size_t limbs) {
    size_t top = limbs - 1;
    if (!top || f[top] != f[top] >> 63 || g[top] != g[top] >> 63) return limbs;
    f[top - 1] += f[top] * ((limb)1 << STEPS);
    g[top - 1] += g[top] * ((limb)1 << STEPS);
    return top;
}

/* Keeps d = f * numerator/a and e = g * numerator/a modulo p, until g = 0 and f = 1 or -1. */
void fp_divide(const fp_modulus *M, pbc_word *out, const pbc_word *numerator, const pbc_word *a) {
    size_t limbs = 64 * M->words / STEPS + 1, active = limbs;
    limb p[MAX_LIMBS], f[MAX_LIMBS], g[MAX_LIMBS], d[MAX_LIMBS] = {0}, e[MAX_LIMBS];
    to_limbs(p, limbs, M->p, M->words);
    to_limbs(g, limbs, a, M->words);
    to_limbs(e, limbs, numerator, M->words);
    memcpy(f, p, limbs * sizeof *f);
    for (int delta = 1; !is_zero(g, active); active = shorten(f, g, active)) {
        transition t = division_steps(&delta, (pbc_word)f[0], (pbc_word)g[0]);
        t.x_multiple = multiple_of_p(M, t.u, t.v, d, e, limbs);
        t.y_multiple = multiple_of_p(M, t.q, t.r, d, e, limbs);
        apply(&t, f, g, active, NULL);
        apply(&t, d, e, limbs, p);
    }
    adjust(d, 1, p, d[limbs - 1] < 0, limbs);
    adjust(d, f[active - 1] < 0 ? -1 : 1, p, 0, limbs);
    adjust(d, 1, p, d[limbs - 1] < 0, limbs);
    from_limbs(out, M->words, d);
}
