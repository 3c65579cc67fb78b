#include "f2m_tower.h"

/* Addition is the exclusive or of blocks, so each phase of additions is a single loop. */
typedef pbc_word block __attribute__((vector_size(16), aligned(8), may_alias));

static inline pbc_word *words_of(block *a) {
    return (pbc_word *)a;
}

/* With g = line[0] + line[1] s, (f0 + f1 t)(g + t) = (f0 g + f1 s) + (f1 g + f0 + f1) t. */
static inline __attribute__((always_inline)) void mul_line(const pbc_field *K, size_t n,
                                                           pbc_word *f, const pbc_word *line) {
    size_t w = 2 * n;
    _Alignas(16) block room[7 * n + 3 * w];
    block *product = room, *sums = product + 4 * n, *line_sum = sums + 2 * n;
    block *low = line_sum + n, *high = low + w, *cross = high + w;
    block *a = (block *)f, *b = a + n, *c = b + n, *d = c + n;
    const block *g = (const block *)line;
    for (size_t i = 0; i < n; i++) {
        sums[i] = a[i] ^ b[i];
        sums[n + i] = c[i] ^ d[i];
        line_sum[i] = g[i] ^ g[n + i];
    }
    for (size_t k = 0; k < 2; k++) {
        K->mul_wide(K, words_of(low), words_of(a + 2 * k * n), line);
        K->mul_wide(K, words_of(high), words_of(b + 2 * k * n), line + K->words);
        K->mul_wide(K, words_of(cross), words_of(sums + k * n), words_of(line_sum));
        for (size_t i = 0; i < w; i++) {
            high[i] ^= low[i];
            cross[i] ^= low[i];
        }
        K->reduce(K, words_of(product + 2 * k * n), words_of(high));
        K->reduce(K, words_of(product + (2 * k + 1) * n), words_of(cross));
    }
    for (size_t i = 0; i < n; i++) {
        block old_a = a[i], old_b = b[i], old_c = c[i], old_d = d[i];
        a[i] = product[i] ^ old_d; /* (c + ds) s = d + (c + d) s */
        b[i] = product[n + i] ^ old_c ^ old_d;
        c[i] = product[2 * n + i] ^ old_a ^ old_c;
        d[i] = product[3 * n + i] ^ old_b ^ old_d;
    }
}

/* Short elements get a constant number of blocks, which unrolls the additions. */
void f2m4_mul_line(const pbc_field *F, pbc_word *f, const pbc_word *line) {
    const pbc_field *K = F->ground;
    switch (K->words / 2) {
    case 2: mul_line(K, 2, f, line); break;
    case 3: mul_line(K, 3, f, line); break;
    case 4: mul_line(K, 4, f, line); break;
    default: mul_line(K, K->words / 2, f, line);
    }
}
