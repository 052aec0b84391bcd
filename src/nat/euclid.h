/* The Euclidean algorithm on machine words. */
#ifndef LIMN_EUCLID_H
#define LIMN_EUCLID_H

#include "base/common.h"

/* A remainder, and up to two cofactors. The compiler drops a cofactor that the caller ignores. */
struct euclid_row {
    uint64_t remainder;
    uint64_t cofactors[2];
};

struct euclid_rows {
    struct euclid_row x, y;
};

/* The rows in order of remainder. */
struct euclid_state {
    struct euclid_row larger, smaller;
    uint64_t swap_mask; /* all ones if `larger` is the row of y, and otherwise 0 */
};

static inline void swap_words_if(uint64_t mask, uint64_t *a, uint64_t *b)
{
    uint64_t difference = (*a ^ *b) & mask;
    *a ^= difference;
    *b ^= difference;
}

/* The conditions are unpredictable, so a swap must not branch. */
static inline void swap_cofactors_if(uint64_t mask, struct euclid_state *state)
{
    swap_words_if(mask, &state->larger.cofactors[0], &state->smaller.cofactors[0]);
    swap_words_if(mask, &state->larger.cofactors[1], &state->smaller.cofactors[1]);
    state->swap_mask ^= mask;
}

static inline void sort_rows(struct euclid_state *state)
{
    uint64_t a = state->larger.remainder;
    uint64_t b = state->smaller.remainder;
    state->larger.remainder = a < b ? b : a;
    state->smaller.remainder = a < b ? a : b;
    swap_cofactors_if(-(uint64_t)(a < b), state);
}

/* Subtract `multiple` times the smaller remainder from the larger, which leaves `remainder`. */
static inline void subtract_rows(struct euclid_state *state, uint64_t multiple, uint64_t remainder)
{
    state->larger.remainder = remainder;
    state->larger.cofactors[0] += multiple * state->smaller.cofactors[0];
    state->larger.cofactors[1] += multiple * state->smaller.cofactors[1];
}

/* Subtract the largest multiple of the smaller remainder that leaves at least `floor`. Return
 * whether that multiple is the full quotient. */
static inline bool take_division_step(struct euclid_state *state, uint64_t floor)
{
    uint64_t quotient = state->larger.remainder / state->smaller.remainder;
    uint64_t remainder = state->larger.remainder % state->smaller.remainder;
    if (remainder < floor) {
        subtract_rows(state, quotient - 1, remainder + state->smaller.remainder);
        return false;
    }
    subtract_rows(state, quotient, remainder);
    *state = (struct euclid_state){state->smaller, state->larger, ~state->swap_mask};
    return true;
}

/* Subtract the smaller remainder once, unless that leaves less than `floor`. Return whether the
 * step was taken. */
static inline bool take_subtraction_step(struct euclid_state *state, uint64_t floor)
{
    uint64_t difference = state->larger.remainder - state->smaller.remainder;
    if (difference < floor)
        return false;
    subtract_rows(state, 1, difference);
    sort_rows(state);
    return true;
}

/* Subtract the smaller remainder from the larger, and add its cofactors to the larger's, for as
 * long as both stay at least `floor`, which they must be at the start. Return the rows in their
 * original order. With a floor of 1, both remainders end as the gcd. reduction.h has the algebra.
 *
 * The latency of division dominates. Most quotients are 1 or 2, so two subtractions follow each
 * division. That is as fast as one subtraction on random operands, and 8% faster on Fibonacci
 * numbers. */
[[gnu::always_inline]]
static inline struct euclid_rows reduce_words(struct euclid_row x, struct euclid_row y,
                                              uint64_t floor)
{
    struct euclid_state state = {x, y, 0};
    sort_rows(&state);
    while (take_division_step(&state, floor) && take_subtraction_step(&state, floor))
        if (!take_subtraction_step(&state, floor))
            break;
    swap_words_if(state.swap_mask, &state.larger.remainder, &state.smaller.remainder);
    swap_cofactors_if(state.swap_mask, &state);
    return (struct euclid_rows){state.larger, state.smaller};
}

#endif
