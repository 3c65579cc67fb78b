/* F_3^m on AVX2, for any m and any modulus. */
#include "f3m_field.h"

#if defined(__x86_64__)
#include "f3m_avx2.h"

#define LANES 4
#include "f3m_kernels.h"

INLINE vector words_up(vector a, vector below) {
    __m256i halves_up = _mm256_permute2x128_si256((__m256i)below, (__m256i)a, 0x21);
    return (vector)_mm256_alignr_epi8((__m256i)a, halves_up, 8);
}

#define THIRD(n) ((n) / 3 % 16)
#define FOUR(f, n) f(n), f(n + 1), f(n + 2), f(n + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, n + 4), FOUR(f, n + 8), FOUR(f, n + 12)
#define THREE_VECTORS(f) \
    SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48), SIXTEEN(f, 64), SIXTEEN(f, 80)

INLINE void spread(pbc_word *out, const pbc_word *a, size_t plane) {
    static const uint8_t sources[] = {THREE_VECTORS(THIRD)}, masks[] = {THREE_VECTORS(CUBE_MASK)};
    for (size_t i = 0; i < 2 * plane; i += LANES) {
        __m256i bytes = permute_bits_for_cube((__m256i)vector_load(a + i));
        const __m256i halves[3] = {_mm256_permute2x128_si256(bytes, bytes, 0x00), bytes,
                                   _mm256_permute2x128_si256(bytes, bytes, 0x11)};
        UNROLLED for (int k = 0; k < 3; k++) {
            __m256i copies = _mm256_shuffle_epi8(halves[k], (__m256i)vector_load(sources + 32 * k));
            vector_store(out + 3 * i + LANES * k, (vector)copies & vector_load(masks + 32 * k));
        }
    }
}

void f3m_install_avx2(f3m_field *T) {
    install_kernels(T);
}

#endif
