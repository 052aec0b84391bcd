/* Product scanning: each column of a block's product is one dot product, which amortizes the carry,
 * the slow step. The other factor is zero-padded, so every dot product has a constant width. */
#include "nat/mul_basecase.h"

#include "base/scratch.h"

/* The iterations become the lanes of one vector. If the loop were unrolled first, as at -O3, they
 * would stay scalar. Time --info at 300 digits to tune it. */
static inline uint64_t compute_full_dot_product(const limb a[MUL_BLOCK_LENGTH],
                                                const limb b[MUL_BLOCK_LENGTH])
{
    static_assert(MUL_BLOCK_LENGTH == 16);
    uint64_t sum = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < 4; i++)
        sum += (uint64_t)a[i] * b[i] + (uint64_t)a[i + 4] * b[i + 4] +
               (uint64_t)a[i + 8] * b[i + 8] + (uint64_t)a[i + 12] * b[i + 12];
    return sum;
}

[[gnu::always_inline]]
static inline uint64_t compute_dot_product(const limb *a, const limb *b, size_t width)
{
    if (width == MUL_BLOCK_LENGTH)
        return compute_full_dot_product(a, b);
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < width; i++)
        sum += (uint64_t)a[i] * b[i];
    return sum;
}

/* The carry of a subtraction is stored plus this bias, which keeps every sum positive. */
constexpr uint64_t BORROW_BIAS = (uint64_t)MUL_BLOCK_LENGTH * LIMB_BASE;

/* Multiply `padded` by a `block` of at most `width` limbs, where `width` is a constant. */
[[gnu::always_inline]]
static inline void addmul_block(limb *sum, size_t sum_length, struct limb_view block, size_t width,
                                struct limb_view padded, enum sign sign)
{
    limb reversed[MUL_BLOCK_LENGTH];
    for (size_t i = 0; i < width; i++)
        reversed[width - 1 - i] = i < block.length ? block.limbs[i] : 0;
    uint64_t zero_carry = sign == SIGN_MINUS ? BORROW_BIAS : 0;
    uint64_t carry = zero_carry;
    size_t column_count = min_size(block.length + padded.length - 1, sum_length);
    const limb *window = padded.limbs - (width - 1);
    for (size_t i = 0; i < column_count; i++) {
        uint64_t column = compute_dot_product(reversed, window + i, width);
        uint64_t term = sign == SIGN_MINUS ? BORROW_BIAS * (LIMB_BASE - 1) - column : column;
        uint64_t total = term + sum[i] + carry;
        carry = divide_by_base(total);
        sum[i] = (limb)(total - carry * LIMB_BASE);
    }
    limbs_add_signed(sum + column_count, sum_length - column_count,
                     (int64_t)carry - (int64_t)zero_carry);
}

[[gnu::always_inline]]
static inline void addmul_blocks(limb *sum, size_t sum_length, struct limb_view shorter,
                                 struct limb_view padded, enum sign sign)
{
    for (size_t i = 0; i < min_size(shorter.length, sum_length); i += MUL_BLOCK_LENGTH) {
        struct limb_view block = slice_limbs(shorter, i, MUL_BLOCK_LENGTH);
        if (block.length == 1)
            addmul_block(sum + i, sum_length - i, block, 1, padded, sign);
        else if (block.length == 2)
            addmul_block(sum + i, sum_length - i, block, 2, padded, sign);
        else if (block.length <= 4)
            addmul_block(sum + i, sum_length - i, block, 4, padded, sign);
        else if (block.length <= 8)
            addmul_block(sum + i, sum_length - i, block, 8, padded, sign);
        else
            addmul_block(sum + i, sum_length - i, block, MUL_BLOCK_LENGTH, padded, sign);
    }
}

/* Return a copy of `a` in scratch memory, with MUL_BLOCK_LENGTH zeros on each side. */
static struct limb_view copy_with_padding(struct limb_view a)
{
    limb *limbs = scratch_alloc((a.length + 2 * MUL_BLOCK_LENGTH) * sizeof *limbs);
    limbs_clear(limbs, MUL_BLOCK_LENGTH);
    limbs += MUL_BLOCK_LENGTH;
    memcpy(limbs, a.limbs, a.length * sizeof *limbs);
    limbs_clear(limbs + a.length, MUL_BLOCK_LENGTH);
    return (struct limb_view){limbs, a.length};
}

/* A constant sign in each call moves that test out of the column loop, which gains 5 to 10%. */
void limbs_addmul_basecase(limb *sum, size_t sum_length, struct limb_view shorter,
                           struct limb_view longer, enum sign sign)
{
    scratch_mark mark = scratch_get_mark();
    struct limb_view padded = copy_with_padding(longer);
    if (sign == SIGN_MINUS)
        addmul_blocks(sum, sum_length, shorter, padded, SIGN_MINUS);
    else
        addmul_blocks(sum, sum_length, shorter, padded, SIGN_PLUS);
    scratch_release(mark);
}
