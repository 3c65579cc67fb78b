/* Scalar multiplication that is particular to one family. The conventions are pbctool.h's. */
#ifndef PBC_CURVES_API_H
#define PBC_CURVES_API_H

#include "../pbctool.h"

/* pbc_group_combine for two scalars on a supersingular curve in characteristic 3. It is the quicker
 * where the two are of about one size. */
int pbc_ternary_combine(const pbc_group *G, pbc_word *out, const pbc_word *a,
                        const uint8_t *scalars, size_t size);

#endif
