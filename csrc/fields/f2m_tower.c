#include "f2m_tower.h"

/* With g = line[0] + line[1] s, (f0 + f1 t)(g + t) = (f0 g + f1 s) + (f1 g + f0 + f1) t. */
void f2m4_mul_line(const pbc_field *F, pbc_word *f, const pbc_word *line) {
    const pbc_field *K = F->ground;
    const void *context = K->context;
    size_t n = K->words, w = K->wide_words;
    _Alignas(16) pbc_word narrow[7 * n], wide[6 * w];
    pbc_word *product = narrow, *sums = product + 4 * n, *line_sum = sums + 2 * n;
    K->add(context, line_sum, line, line + n, 1);
    for (size_t i = 0; i < 2; i++) {
        const pbc_word *half = f + 2 * i * n;
        K->add(context, sums + i * n, half, half + n, 1);
        K->mul_wide(K, wide + i * w, half, line);
        K->mul_wide(K, wide + (2 + i) * w, half + n, line + n);
        K->mul_wide(K, wide + (4 + i) * w, sums + i * n, line_sum);
    }
    K->add_wide(context, wide + 2 * w, wide + 2 * w, wide, 2);
    K->add_wide(context, wide + 4 * w, wide + 4 * w, wide, 2);
    for (size_t i = 0; i < 2; i++) {
        K->reduce(K, product + 2 * i * n, wide + (2 + i) * w);
        K->reduce(K, product + (2 * i + 1) * n, wide + (4 + i) * w);
    }
    K->add(context, product + 2 * n, product + 2 * n, f, 2);
    K->add(context, f, product, f + 3 * n, 1); /* (c + ds) s = d + (c + d) s */
    K->add(context, f + n, product + n, sums + n, 1);
    K->add(context, f + 2 * n, f + 2 * n, product + 2 * n, 2);
}
