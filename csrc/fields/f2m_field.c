/* F_2^m: construction, conversion to and from integers, and square roots. */
#include "f2m_field.h"

static void import(const pbc_field *F, pbc_word *out, const uint8_t *integer) {
    fe_zero(F, out);
    memcpy(out, integer, F->coefficient_size);
}

static void export(const pbc_field *F, uint8_t *integer, const pbc_word *a) {
    memcpy(integer, a, F->coefficient_size);
}

static bool square_root(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    small_frobenius(F, out, a, F->ground_degree - 1);
    return true;
}

static void cube(const pbc_field *F, pbc_word *out, const pbc_word *a) {
    FE(F, square);
    fe_square(F, square, a);
    fe_mul(F, out, square, a);
}

static void install_kernels(small_field *S, unsigned features) {
#if defined(__x86_64__)
    if (features & PBC_PCLMUL) {
        f2m_install_pclmul(S);
        S->field.kernels = "pclmul";
        return;
    }
#endif
    (void)features;
    f2m_install_portable(S);
    S->field.kernels = "portable";
}

pbc_field *pbc_binary_field_new(const uint8_t *modulus, size_t m, unsigned features) {
    small_field *S = small_field_new(sizeof *S, 2, modulus, m);
    if (!S) return NULL;
    pbc_field *F = &S->field;
    F->cube = cube;
    F->sqrt = square_root;
    F->import = import;
    F->export = export;
    install_kernels(S, features);
    return small_field_finish(S, modulus);
}
