/* Curves over any field, with a choice of coordinates. api.h gives the layout of a point. */
#ifndef PBC_LAB_CURVE_H
#define PBC_LAB_CURVE_H

#include "lab_field.h"

#define LAB_POINT(F, name) pbc_word name[3 * (F)->words]
#define X(point) (point)
#define Y(point) ((point) + F->words)
#define Z(point) ((point) + 2 * F->words)

/* An output may be the same point as an input. */
typedef void lab_point_map(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P);
typedef void lab_point_sum(const pbc_lab_curve *C, pbc_word *out, const pbc_word *P,
                           const pbc_word *Q);

struct pbc_lab_curve {
    const pbc_field *field;
    bool jacobian;
    lab_point_sum *add;
    lab_point_map *twice, *thrice;
    const pbc_word *a, *b;
    pbc_word coefficients[];
};

static inline void lab_point_copy(const pbc_field *F, pbc_word *out, const pbc_word *P) {
    memmove(out, P, 3 * F->words * sizeof *out);
}

static inline void lab_point_clear(const pbc_field *F, pbc_word *out) {
    memset(out, 0, 3 * F->words * sizeof *out);
}

lab_point_map lab_negate;
/* If P or Q is the identity, sets out to the other and returns true. */
bool lab_trivial_sum(const pbc_field *F, pbc_word *out, const pbc_word *P, const pbc_word *Q);

/* The tripling formulas hold in characteristic 3 only. */
lab_point_sum lab_affine_add, lab_jacobian_add;
lab_point_map lab_affine_double, lab_affine_triple, lab_jacobian_double, lab_jacobian_triple;

/* The slope of the chord or tangent through finite affine points. False if it is vertical. */
bool lab_slope(const pbc_lab_curve *C, pbc_word *slope, const pbc_word *P, const pbc_word *Q);
void lab_sum_along(const pbc_field *F, pbc_word *out, const pbc_word *slope, const pbc_word *P,
                   const pbc_word *Q);

#endif
