/* The choices for a field's `sqrt`, besides fe_tonelli_shanks. */
#ifndef PBC_ROOTS_H
#define PBC_ROOTS_H

#include "field.h"

/* For an order of 3 mod 4. If a is not a square, out is a root of -a. */
bool fe_sqrt_3_mod_4(const pbc_field *F, pbc_word *out, const pbc_word *a);
bool fe_sqrt_5_mod_8(const pbc_field *F, pbc_word *out, const pbc_word *a);
bool fe_sqrt_characteristic_2(const pbc_field *F, pbc_word *out, const pbc_word *a);

/* For extensions in odd characteristic, by roots in the base. */
bool fe_sqrt_quadratic(const pbc_field *F, pbc_word *out, const pbc_word *a);
bool fe_sqrt_odd_degree(const pbc_field *F, pbc_word *out, const pbc_word *a);

#endif
