/* Which tuned kernels this processor and its operating system can run. */
#include "pbctool.h"

#if defined(__x86_64__)
#include <cpuid.h>

/* AVX also needs the system to save the XMM and YMM registers: bits 1 and 2 of XCR0. */
static int avx_is_usable(unsigned leaf1_ecx) {
    if (!(leaf1_ecx & bit_OSXSAVE) || !(leaf1_ecx & bit_AVX)) return 0;
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & 6) == 6;
}

unsigned pbc_cpu_features(void) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx)) return 0;
    unsigned features = ecx & bit_PCLMUL ? PBC_PCLMUL : 0;
    int avx = avx_is_usable(ecx);
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return features;
    if (avx && (ebx & bit_AVX2)) features |= PBC_AVX2;
    if ((ebx & bit_BMI2) && (ebx & bit_ADX)) features |= PBC_ADX;
    return features;
}
#else
unsigned pbc_cpu_features(void) { return 0; }
#endif
