/* Between plain elements and sliced ones, 64 coefficients of 64 elements at a time. */
#include "sliced_field.h"

/* Both bit planes are transposed at once. */
typedef pbc_word planes __attribute__((vector_size(16)));

/* Swaps the blocks off the diagonal, at each size from 32 down to 1. */
static void transpose(planes rows[64]) {
    pbc_word mask = UINT32_MAX;
    for (int size = 32; size; size /= 2, mask ^= mask << size) {
        for (int i = 0; i < 64; i = (i + size + 1) & ~size) {
            planes difference = (rows[i] >> size ^ rows[i + size]) & mask;
            rows[i] ^= difference << size;
            rows[i + size] ^= difference;
        }
    }
}

void sliced_gather(const sliced_field *K, pbc_word *out, const pbc_word *plain, size_t stride,
                   size_t count) {
    size_t m = K->field.ground_degree, width = K->kernels->vector_words, plane = K->plain->plane;
    for (size_t group = 0; group < width; group++) {
        for (size_t first = 0; first < m; first += 64) {
            planes rows[64] = {{0}};
            for (size_t i = 0, lane = 64 * group; i < 64 && lane < count; i++, lane++) {
                const pbc_word *ones = plain + lane * stride + first / 64;
                rows[i] = (planes){ones[0] | ones[plane], ones[plane]};
            }
            transpose(rows);
            for (size_t i = 0; i < 64 && first + i < m; i++) {
                pbc_word *digit = out + 2 * width * (first + i) + group;
                digit[0] = rows[i][0];
                digit[width] = rows[i][1];
            }
        }
    }
}

void sliced_scatter(const sliced_field *K, pbc_word *plain, size_t stride, size_t count,
                    const pbc_word *a) {
    size_t m = K->field.ground_degree, width = K->kernels->vector_words, plane = K->plain->plane;
    for (size_t lane = 0; lane < count; lane++) fe_zero(&K->plain->field, plain + lane * stride);
    for (size_t group = 0; 64 * group < count; group++) {
        for (size_t first = 0; first < m; first += 64) {
            planes rows[64] = {{0}};
            for (size_t i = 0; i < 64 && first + i < m; i++) {
                const pbc_word *digit = a + 2 * width * (first + i) + group;
                rows[i] = (planes){digit[0] & ~digit[width], digit[0] & digit[width]};
            }
            transpose(rows);
            for (size_t i = 0, lane = 64 * group; i < 64 && lane < count; i++, lane++) {
                pbc_word *ones = plain + lane * stride + first / 64;
                ones[0] = rows[i][0];
                ones[plane] = rows[i][1];
            }
        }
    }
}
