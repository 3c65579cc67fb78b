/* What a final exponentiation needs in F_3^6m besides products, with no branch on a value. */
#ifndef PBC_SLICED_TOWER_H
#define PBC_SLICED_TOWER_H

#include "../fields/f3m_tower.h"

/* a^(q^power), for odd m. `out` does not overlap a. */
void sliced_tower_frobenius(const f3m6_workspace *W, pbc_word *out, const pbc_word *a,
                            size_t power);
/* Zero gives zero. `spare` holds an element of the tower; it, `out` and a do not overlap. */
void sliced_tower_inverse(const f3m6_workspace *W, pbc_word *out, const pbc_word *a,
                          pbc_word *spare);

#endif
