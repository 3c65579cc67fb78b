/* Square roots of fractions: sqrt_ratio of RFC 9380. */
#ifndef PBC_ROOT_RATIO_H
#define PBC_ROOT_RATIO_H

#include "arithmetic.h"

typedef struct {
    const pbc_field *field;
    /* With p = 3 mod 4, F_p takes one power, F_p[i] two powers in F_p, and neither an inversion. */
    enum { ROOT_GENERAL, ROOT_PRIME, ROOT_GAUSSIAN } method;
    const uint8_t *exponent;    /* (p - 3)/4 */
    const pbc_word *nonsquare;  /* Z, or NULL */
    const pbc_word *correction; /* a root in F_p of minus the norm of Z */
} root_ratio;

size_t root_ratio_storage_words(const pbc_field *F);
/* Borrows `storage` and `nonsquare`. */
void root_ratio_init(root_ratio *roots, pbc_word *storage, const pbc_field *F,
                     const pbc_word *nonsquare);
/* Whether u/v is a square, for v other than 0. If so, out is a root of it; if not, and there is
 * a Z, out is a root of Z u/v. `out` is neither u nor v. */
bool root_of_ratio(const root_ratio *roots, pbc_word *out, const pbc_word *u, const pbc_word *v);

#endif
