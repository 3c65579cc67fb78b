/* Sparse products in F_2^4m = K[s][t], where K = F_2^m, s^2 = s + 1 and t^2 = t + s. */
#ifndef PBC_F2M_TOWER_H
#define PBC_F2M_TOWER_H

#include "field.h"

/* Multiplies f by line[0] + line[1] s + t, in six products. `line` is two consecutive elements
 * of K. */
void f2m4_mul_line(const pbc_field *F, pbc_word *f, const pbc_word *line);

#endif
