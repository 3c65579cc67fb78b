/* The protocol of a Miller-type loop. pbc_loop_run deals with identities and affine forms. */
#ifndef PBC_LOOP_H
#define PBC_LOOP_H

#include "../curves/group.h"

/* Both points have Z = 1. `prepared` may be NULL. */
typedef struct {
    const pbc_word *point, *prepared, *other;
} loop_pair;

/* Each loop is one allocation that starts with this, so free() releases it. */
struct pbc_loop {
    const pbc_group *miller_curve, *other_curve;
    const pbc_field *target;
    size_t prepared_words;
    /* `point` has Z = 1. NULL when prepared_words is 0. */
    int (*prepare)(const pbc_loop *loop, pbc_word *prepared, const pbc_word *point);
    /* The product over count >= 1 pairs. */
    int (*run)(const pbc_loop *loop, pbc_word *out, const loop_pair *pairs, size_t count);
};

#endif
