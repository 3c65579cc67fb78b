/* What the two sets of AVX2 kernels for F_3^m share. */
#ifndef PBC_F3M_AVX2_H
#define PBC_F3M_AVX2_H

#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))

/* Makes the compiler compute two vectors at this point. Without it, the six operations of an
 * addition are regrouped into forms that need extra loads and moves. */
#define SETTLE(a, b) __asm__("" : "+x"(a), "+x"(b))

/* Cubing moves bit i of byte j to bit 3i mod 8 of byte 3j + floor(3i/8). This makes the move
 * within the byte; byte n of the cube is then byte n/3 of the result, masked by CUBE_MASK(n). */
static inline TARGET __m256i permute_bits_for_cube(__m256i a) {
    const __m256i low_images = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 64, 65, 72, 73, 2, 3, 10, 11, 66, 67, 74, 75));
    const __m256i high_images = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 16, -128, -112, 4, 20, -124, -108, 32, 48, -96, -80, 36, 52, -92, -76));
    const __m256i nibble = _mm256_set1_epi8(15);
    return _mm256_shuffle_epi8(low_images, a & nibble) |
           _mm256_shuffle_epi8(high_images, _mm256_srli_epi16(a, 4) & nibble);
}

#define CUBE_MASK(n) ((n) % 3 == 0 ? 0x49 : (n) % 3 == 1 ? 0x92 : 0x24)

#endif
