/* A block of k limbs is Lehmer's method with a matrix of k-limb entries. Of the remainders' n
 * limbs, the top 2k + 1 are reduced recursively with a floor of k + 1 limbs, so they stay at least
 * B^(k + 1), and the entries are under B^k. In units of the lowest of those limbs, the limbs below
 * then change a remainder by under B^k, so it stays above B^k. It thus keeps at least n - k limbs,
 * and the steps are valid for the full remainders if n - k exceeds their own floor. */
#include "nat/hgcd.h"

#include "base/scratch.h"
#include "nat/lehmer.h"
#include "nat/matrix.h"

/* Return the block length for the next steps, or 0 if word steps are faster.
 *
 * The cost of finding a block grows with its length, and the cost of applying it with the total
 * length of the pairs. The minimum times any power of two nearly fills half of a transform. */
static size_t select_block_length(const struct reduction *reduction)
{
    const struct kernels *kernels = get_kernels();
    size_t length = reduction->remainders.length;
    size_t total_length = length;
    for (size_t i = 0; i < reduction->cofactor_count; i++)
        total_length += reduction->cofactors[i].length;
    if (total_length < kernels->hgcd_threshold)
        return 0;

    size_t block_length = kernels->hgcd_block_length_min;
    while (2 * block_length <= min_size(total_length / 4, kernels->hgcd_block_length_max))
        block_length *= 2;
    block_length = min_size(block_length, (length - 1) / 2);
    block_length = min_size(block_length, length - reduction->floor_length - 1);
    /* Near the floor, or at the end, a much shorter block costs more than it saves. */
    return block_length >= kernels->hgcd_block_length_min / 4 + 2 ? block_length : 0;
}

static void make_identity_columns(struct limb_pair columns[2], size_t capacity)
{
    for (size_t i = 0; i < 2; i++) {
        columns[i] = pair_alloc(capacity);
        columns[i].length = 1;
    }
    columns[0].x[0] = columns[1].y[0] = 1;
}

/* Apply the steps in `columns` to the low `low_length` limbs of the remainders, whose top limbs
 * have taken them already, and to the cofactors, unless they are `columns`. */
static void apply_block(struct reduction *reduction, const struct limb_pair columns[2],
                        size_t low_length)
{
    size_t cofactor_count = columns == reduction->cofactors ? 0 : reduction->cofactor_count;
    size_t operand_length = low_length;
    for (size_t i = 0; i < cofactor_count; i++)
        operand_length = max_size(operand_length, reduction->cofactors[i].length);
    struct long_matrix matrix = matrix_prepare(columns, operand_length);

    struct limb_pair *remainders = &reduction->remainders;
    matrix_multiply_pair(&matrix, SIGN_MINUS, remainders, low_length, remainders->length);
    for (struct limb_pair *pair = reduction->cofactors; cofactor_count-- > 0; pair++) {
        size_t max_length = min_size(pair->length + matrix.entry_length + 1, pair->capacity);
        matrix_multiply_pair(&matrix, SIGN_PLUS, pair, pair->length, max_length);
    }
}

/* Take the steps of one block, and return whether there were any. If the cofactors are an identity
 * matrix, they can receive the block's matrix directly. */
static bool reduce_by_block(struct reduction *reduction, size_t block_length,
                            bool has_identity_cofactors)
{
    struct limb_pair *remainders = &reduction->remainders;
    size_t top_length = 2 * block_length + 1;
    size_t low_length = remainders->length - top_length;
    struct limb_pair columns[2];
    struct reduction top = {
        .remainders = {remainders->x + low_length, remainders->y + low_length, top_length,
                       top_length + 1},
        .floor_length = block_length + 1,
        .cofactors = has_identity_cofactors ? reduction->cofactors : columns,
        .cofactor_count = COUNT_OF(columns),
    };
    if (limbs_normalize(top.remainders.x, top_length) <= top.floor_length ||
        limbs_normalize(top.remainders.y, top_length) <= top.floor_length)
        return false;

    scratch_mark mark = scratch_get_mark();
    if (!has_identity_cofactors)
        make_identity_columns(columns, block_length + 1);
    /* Sub-blocks stop above the floor, and the remaining steps are cheaper in the next block. */
    bool has_sub_blocks = top_length >= get_kernels()->hgcd_threshold;
    bool has_steps =
        hgcd_reduce(&top, top.floor_length + 1 + (has_sub_blocks ? block_length / 4 : 0));
    if (has_steps)
        apply_block(reduction, top.cofactors, low_length);
    scratch_release(mark);
    return has_steps;
}

bool hgcd_reduce(struct reduction *reduction, size_t target_length)
{
    bool has_steps = false;
    while (reduction->remainders.length > target_length) {
        bool has_identity_cofactors = reduction->cofactor_count == 2 && !has_steps;
        size_t block_length = select_block_length(reduction);
        bool is_reduced = block_length > 0
                              ? reduce_by_block(reduction, block_length, has_identity_cofactors)
                              : lehmer_reduce(reduction, target_length);
        if (!is_reduced && !reduce_by_division(reduction))
            break;
        has_steps = true;
    }
    return has_steps;
}
