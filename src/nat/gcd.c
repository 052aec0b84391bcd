/* The remainders start as (x, y) = (b, a), and their cofactors as (0, 1). Throughout,
 * x = -x_cofactor * a and y = y_cofactor * a (mod b). When both remainders reach the gcd, the
 * determinant of 1 makes the cofactors sum to b / gcd. Each is unique modulo b / gcd, so the
 * smaller positive one is minimal. */
#include "nat/gcd.h"

#include "nat/binary_gcd.h"
#include "nat/euclid.h"
#include "nat/hgcd.h"

static nat copy_x_to_nat(const struct limb_pair *pair)
{
    return nat_copy_from_limbs(pair->x, pair->length);
}

static nat copy_y_to_nat(const struct limb_pair *pair)
{
    return nat_copy_from_limbs(pair->y, pair->length);
}

/* Reduce (b, a) until both have at most `target_length` limbs, or are equal. `cofactors` may be
 * nullptr. */
static struct limb_pair reduce_big_operands(nat a, nat b, struct limb_pair *cofactors,
                                            size_t target_length)
{
    size_t length = nat_get_limb_count(b);
    struct reduction reduction = {
        .remainders = pair_alloc(length + 1),
        .cofactors = cofactors,
        .cofactor_count = cofactors ? 1 : 0,
    };
    nat_copy_to_limbs(b, reduction.remainders.x, length);
    nat_copy_to_limbs(a, reduction.remainders.y, length);
    reduction.remainders.length = length;
    (void)hgcd_reduce(&reduction, target_length);
    return reduction.remainders;
}

[[gnu::noinline]]
static nat compute_long_gcd(nat a, nat b)
{
    if (can_use_binary_gcd(b))
        return compute_binary_gcd(a, b);
    scratch_mark mark = scratch_get_mark();
    struct limb_pair remainders = reduce_big_operands(a, b, nullptr, BINARY_GCD_LENGTH_MAX);
    nat gcd = copy_x_to_nat(&remainders);
    if (remainders.length <= BINARY_GCD_LENGTH_MAX)
        gcd = compute_binary_gcd(gcd, copy_y_to_nat(&remainders));
    return nat_release_temporaries(gcd, mark);
}

/* Division steps alone are fastest for the few steps of a typical job. The last divisor is the gcd,
 * and its cofactor is the smaller one. */
static inline struct gcdext_result compute_small_gcdext(nat a, nat b)
{
    struct euclid_state state = {.larger = {b.small, {0}}, .smaller = {a.small, {1}}};
    while (take_division_step(&state, 1))
        continue;
    return (struct gcdext_result){
        {state.smaller.remainder}, {state.smaller.cofactors[0]}, state.swap_mask != 0};
}

nat nat_gcd(nat a, nat b)
{
    return b.small < LIMB_BASE ? compute_small_gcdext(a, b).gcd : compute_long_gcd(a, b);
}

/* x_cofactor is 0 only if a = b. */
static inline struct gcdext_result select_smaller_cofactor(nat gcd, nat x_cofactor, nat y_cofactor)
{
    bool is_negative = nat_is_less(x_cofactor, y_cofactor) && !nat_is_zero(x_cofactor);
    return (struct gcdext_result){gcd, is_negative ? x_cofactor : y_cofactor, is_negative};
}

/* Finish from the small remainders `x` and `y`, which differ. The last step adds one row of the
 * matrix to the other, so the other row has the smaller entries, and gives the smaller cofactor. */
static struct gcdext_result finish_on_words(uint64_t x, uint64_t y, nat x_cofactor, nat y_cofactor)
{
    struct euclid_rows rows =
        reduce_words((struct euclid_row){x, {1, 0}}, (struct euclid_row){y, {0, 1}}, 1);
    bool is_negative =
        rows.x.cofactors[0] + rows.x.cofactors[1] < rows.y.cofactors[0] + rows.y.cofactors[1];
    struct euclid_row row = is_negative ? rows.x : rows.y;
    scratch_mark mark = scratch_get_mark();
    nat cofactor = nat_add(nat_mul(x_cofactor, nat_make_small(row.cofactors[0])),
                           nat_mul(y_cofactor, nat_make_small(row.cofactors[1])));
    return (struct gcdext_result){nat_make_small(row.remainder),
                                  nat_release_temporaries(cofactor, mark), is_negative};
}

[[gnu::noinline]]
static struct gcdext_result compute_big_gcdext(nat a, nat b)
{
    struct limb_pair cofactors = pair_alloc(nat_get_limb_count(b) + 1);
    cofactors.y[0] = 1;
    cofactors.length = 1;
    struct limb_pair remainders = reduce_big_operands(a, b, &cofactors, NAT_SMALL_LIMB_COUNT);
    nat x = copy_x_to_nat(&remainders);
    nat x_cofactor = copy_x_to_nat(&cofactors);
    nat y_cofactor = copy_y_to_nat(&cofactors);
    if (memcmp(remainders.x, remainders.y, remainders.length * sizeof(limb)) == 0)
        return select_smaller_cofactor(x, x_cofactor, y_cofactor);
    return finish_on_words(x.small, copy_y_to_nat(&remainders).small, x_cofactor, y_cofactor);
}

struct gcdext_result nat_gcdext(nat a, nat b)
{
    return nat_is_small(b) ? compute_small_gcdext(a, b) : compute_big_gcdext(a, b);
}
