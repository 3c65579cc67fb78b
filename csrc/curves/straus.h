/* Straus's method: sums of multiples that share one chain of doublings or triplings. */
#ifndef PBC_STRAUS_H
#define PBC_STRAUS_H

#include "group.h"
#include "recoding.h"

/* Rough times, in products of the group's field. They only choose between methods. */
typedef struct {
    double step, add, mixed_add, psi;
    double inversion, rescaling; /* normalising takes the first once, and the second per element */
} group_costs;

group_costs group_costs_of(const pbc_group *G);

/* The non-zero digits of one scalar, and the table of the multiples that they stand for. */
typedef struct {
    scalar_term *terms;
    size_t count;
    const pbc_word *table;
} straus_row;

/* The scalars in the narrowest sliding windows, in one allocation for free(), or NULL. */
straus_row *straus_rows_new(const numeral *scalars, size_t count);

typedef struct {
    unsigned width;
    bool images;    /* the elements are the psi-images of the first, and so are their tables */
    bool normalize; /* the tables repay an inversion */
    double cost;
} straus_plan;

/* The cheapest window for the rows that straus_rows_new gave. */
straus_plan straus_choose(const pbc_group *G, const straus_row *rows, size_t count, bool images);
/* sum scalars[i] elements[i], which uses the rows up. Returns 0, or -1 when memory runs out. */
int straus_run(const pbc_group *G, pbc_word *out, const pbc_word *const *elements,
               const numeral *scalars, straus_row *rows, size_t count, straus_plan plan);

/* sum += a, or sum -= a. */
static inline void group_accumulate(const pbc_group *G, pbc_word *sum, const pbc_word *a,
                                    bool subtract) {
    pbc_word negated[G->words];
    if (subtract) G->negate(G, negated, a);
    G->add(G, sum, sum, subtract ? negated : a);
}

#endif
