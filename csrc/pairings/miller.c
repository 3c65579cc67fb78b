/* Miller's loop in characteristic above 3. The digits and the tail become a list of moves, each
 * with one line. A prepared point is the list of its monic lines. */
#include <stdlib.h>

#include "line_product.h"
#include "line_value.h"
#include "loop.h"

typedef enum {
    MOVE_DOUBLE,       /* the only move that squares f first */
    MOVE_ADD,          /* adds the addend A, which starts as Q */
    MOVE_SUBTRACT,     /* adds -A */
    MOVE_ADD_PSI,      /* A becomes psi(A), and is added */
    MOVE_SUBTRACT_PSI, /* A becomes psi(A), and is subtracted */
    MOVE_BRANCH,       /* saves T; A becomes psi(A), and T its double */
    MOVE_REJOIN,       /* adds the saved point */
    MOVE_DENOMINATOR,  /* T stays, and the value of its vertical is conjugated */
    MOVE_ADDEND_POLE   /* the same with the vertical at A, as f_{-1,A} = 1/v_A */
} miller_move;

typedef struct {
    pbc_loop loop;
    bool starts_negated, denominators;
    unsigned support;
    uint8_t *moves;
    size_t move_count;
    pbc_word placement[];
} miller_loop;

/* The lines of one Miller point, one after another. */
typedef struct {
    miller_walk walk;
    pbc_word *addend, *saved;
} line_source;

static size_t line_words(const pbc_loop *loop) {
    return LINE_TERMS * loop->miller_curve->field->words;
}

static size_t source_storage_words(const pbc_group *curve) {
    return 2 * curve->words + walk_storage_words(curve);
}

static void source_start(const miller_loop *miller, line_source *source, pbc_word *storage,
                         const pbc_word *point) {
    const pbc_group *curve = miller->loop.miller_curve;
    source->addend = storage;
    source->saved = storage + curve->words;
    group_copy(curve, source->addend, point);
    if (miller->starts_negated) curve->negate(curve, source->saved, point);
    walk_start(&source->walk, curve, storage + 2 * curve->words,
               miller->starts_negated ? source->saved : point);
}

static void source_next(line_source *source, pbc_word *line, miller_move move) {
    miller_walk *walk = &source->walk;
    const pbc_group *curve = walk->curve;
    pbc_word *addend = source->addend, negated[curve->words];
    if (move == MOVE_ADD_PSI || move == MOVE_SUBTRACT_PSI || move == MOVE_BRANCH)
        curve->psi(curve, addend, addend);
    switch (move) {
    case MOVE_DOUBLE: walk_double(walk, line); break;
    case MOVE_ADD:
    case MOVE_ADD_PSI: walk_add(walk, line, addend); break;
    case MOVE_SUBTRACT:
    case MOVE_SUBTRACT_PSI:
        curve->negate(curve, negated, addend);
        walk_add(walk, line, negated);
        break;
    case MOVE_BRANCH:
        walk_position(walk, source->saved);
        walk_start(walk, curve, walk->point, addend);
        walk_double(walk, line);
        break;
    case MOVE_REJOIN: walk_add(walk, line, source->saved); break;
    case MOVE_DENOMINATOR: walk_vertical(walk, line); break;
    case MOVE_ADDEND_POLE:
        fe_zero(curve->field, line + LINE_Y * curve->field->words);
        fe_copy(curve->field, line + LINE_X * curve->field->words, curve->field->one);
        fe_neg(curve->field, line + LINE_CONSTANT * curve->field->words, addend);
        break;
    }
}

static size_t leading_term(const pbc_field *K, const pbc_word *line) {
    size_t term = LINE_Y;
    while (term < LINE_CONSTANT && fe_is_zero(K, line + term * K->words)) term++;
    return term;
}

static int make_monic(const pbc_field *K, pbc_word *lines, size_t count) {
    size_t n = K->words;
    pbc_word *inverses = malloc(count * n * sizeof *inverses);
    if (!inverses) return -1;
    for (size_t i = 0; i < count; i++) {
        const pbc_word *line = lines + i * LINE_TERMS * n;
        fe_copy(K, inverses + i * n, line + leading_term(K, line) * n);
    }
    int status = fe_invert_many(K, inverses, n, count);
    for (size_t i = 0; i < count && status == 0; i++) {
        pbc_word *line = lines + i * LINE_TERMS * n;
        size_t term = leading_term(K, line);
        fe_copy(K, line + term * n, K->one);
        while (++term < LINE_TERMS) fe_mul(K, line + term * n, line + term * n, inverses + i * n);
    }
    free(inverses);
    return status;
}

static int miller_prepare(const pbc_loop *loop, pbc_word *prepared, const pbc_word *point) {
    const miller_loop *miller = (const miller_loop *)loop;
    pbc_word storage[source_storage_words(loop->miller_curve)];
    line_source source;
    source_start(miller, &source, storage, point);
    for (size_t i = 0; i < miller->move_count; i++)
        source_next(&source, prepared + i * line_words(loop), miller->moves[i]);
    return make_monic(loop->miller_curve->field, prepared, miller->move_count);
}

typedef struct {
    const pbc_word *prepared;
    line_source source; /* without `prepared` */
    line_argument argument;
} pair_state;

static void multiply_lines(const miller_loop *miller, pbc_word *out, pair_state *states,
                           size_t count) {
    const pbc_field *F = miller->loop.target;
    size_t stride = line_words(&miller->loop);
    pbc_word line[stride], factors[2 * F->words];
    line_product product;
    product_start(&product, F, miller->support, out, factors);
    for (size_t i = 0; i < miller->move_count; i++) {
        miller_move move = miller->moves[i];
        if (move == MOVE_DOUBLE) product_square(&product);
        for (pair_state *state = states; state < states + count; state++) {
            if (!state->prepared) source_next(&state->source, line, move);
            line_value(&state->argument, product.next,
                       state->prepared ? state->prepared + i * stride : line);
            if (move == MOVE_DENOMINATOR || move == MOVE_ADDEND_POLE)
                fe_half_conjugate(F, product.next, product.next);
            product_take_next(&product);
        }
    }
    product_finish(&product);
}

static int miller_run(const pbc_loop *loop, pbc_word *out, const loop_pair *pairs, size_t count) {
    const miller_loop *miller = (const miller_loop *)loop;
    const pbc_field *F = loop->target, *K = loop->miller_curve->field;
    size_t max_terms = argument_max_terms(F, K), argument_words = LINE_TERMS * F->words;
    size_t pair_words = argument_words + source_storage_words(loop->miller_curve);
    pair_state *states = malloc(count * sizeof *states);
    line_term *terms = malloc(count * max_terms * sizeof *terms);
    pbc_word *storage = malloc(count * pair_words * sizeof *storage);
    bool allocated = states && terms && storage;
    if (allocated) {
        for (size_t i = 0; i < count; i++) {
            pbc_word *own = storage + i * pair_words;
            states[i].prepared = pairs[i].prepared;
            argument_init(&states[i].argument, terms + i * max_terms, own, F, K, miller->placement,
                          loop->other_curve, pairs[i].other);
            if (!pairs[i].prepared)
                source_start(miller, &states[i].source, own + argument_words, pairs[i].point);
        }
        multiply_lines(miller, out, states, count);
    }
    free(storage);
    free(terms);
    free(states);
    return allocated ? 0 : -1;
}

static void append_move(miller_loop *miller, miller_move move) {
    miller->moves[miller->move_count++] = (uint8_t)move;
    if (!miller->denominators) return;
    miller->moves[miller->move_count++] = MOVE_DENOMINATOR;
    if (move == MOVE_SUBTRACT) miller->moves[miller->move_count++] = MOVE_ADDEND_POLE;
}

static void list_moves(miller_loop *miller, const int8_t *digits, size_t length, int tail) {
    for (size_t i = 1; i < length; i++) {
        append_move(miller, MOVE_DOUBLE);
        if (digits[i]) append_move(miller, digits[i] > 0 ? MOVE_ADD : MOVE_SUBTRACT);
    }
    if (tail == PBC_TAIL_BN) {
        append_move(miller, MOVE_ADD_PSI);
        append_move(miller, MOVE_SUBTRACT_PSI);
    } else if (tail == PBC_TAIL_KSS) {
        append_move(miller, MOVE_BRANCH);
        append_move(miller, MOVE_ADD);
        append_move(miller, MOVE_REJOIN);
    }
}

pbc_loop *pbc_miller_loop_new(const pbc_group *miller_curve, const pbc_group *other_curve,
                              const pbc_field *target, const int8_t *digits, size_t length,
                              int tail, const pbc_word *placement, int denominators) {
    const pbc_field *K = miller_curve->field, *L = other_curve->field;
    size_t placement_words = LINE_TERMS * target->words, max_moves = 3 * (2 * length + 3);
    size_t bytes = sizeof(miller_loop) + placement_words * sizeof(pbc_word) + max_moves;
    miller_loop *miller = calloc(1, bytes);
    if (!miller) return NULL;
    memcpy(miller->placement, placement, placement_words * sizeof *placement);
    miller->support = line_support(target, K->rank > L->rank ? K : L, placement);
    miller->starts_negated = digits[0] < 0;
    miller->denominators = denominators;
    miller->moves = (uint8_t *)(miller->placement + placement_words);
    list_moves(miller, digits, length, tail);
    miller->loop = (pbc_loop){.miller_curve = miller_curve, .other_curve = other_curve,
                              .target = target,
                              .prepared_words = miller->move_count * LINE_TERMS * K->words,
                              .prepare = miller->move_count ? miller_prepare : NULL,
                              .run = miller_run};
    return &miller->loop;
}
