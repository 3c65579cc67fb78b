/* Powers whose exponents come from a field's order. */
#ifndef PBC_POWER_H
#define PBC_POWER_H

#include "field.h"

/* a^floor(|K| / 2^shift) for a in F. */
void fe_pow_order(const pbc_field *F, pbc_word *out, const pbc_word *a, const pbc_field *K,
                  size_t shift);

/* The greatest s such that 2^s divides |F| - 1, in odd characteristic. */
size_t fe_two_adicity(const pbc_field *F);

#endif
