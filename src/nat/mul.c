#include "nat/mul.h"

#include "base/scratch.h"
#include "nat/fft.h"
#include "nat/mul_basecase.h"

/* Transform `piece` once, and multiply it by `b` in chunks that fill the transform. */
static void addmul_piece(limb *sum, size_t sum_length, struct limb_view piece, struct limb_view b,
                         enum sign sign)
{
    scratch_mark mark = scratch_get_mark();
    size_t fft_length = fft_select_length(piece.length, b.length);
    size_t chunk_length = fft_length - piece.length;
    struct fft_workspace workspace = fft_alloc_workspace(fft_length, 1);
    fft_set_factor(&workspace, 0, piece);
    for (size_t i = 0; i < min_size(b.length, sum_length); i += chunk_length) {
        struct limb_view chunk = slice_limbs(b, i, chunk_length);
        if (should_use_fft(piece.length, chunk.length)) {
            fft_set_operand(&workspace, 0, chunk, SIGN_PLUS);
            fft_multiply_row(&workspace, 0);
            fft_add_product(&workspace, sum + i, sum_length - i, piece.length + chunk.length, sign);
        } else {
            limbs_addmul(sum + i, sum_length - i, piece, chunk, sign);
        }
    }
    scratch_release(mark);
}

/* Split `shorter` into equal pieces that each fill at most half of the longest transform. */
[[gnu::noinline]]
static void addmul_fft(limb *sum, size_t sum_length, struct limb_view shorter,
                       struct limb_view longer, enum sign sign)
{
    size_t piece_count = divide_rounding_up(shorter.length, get_kernels()->fft_length_max / 2);
    size_t piece_length = divide_rounding_up(shorter.length, piece_count);
    for (size_t i = 0; i < min_size(shorter.length, sum_length); i += piece_length)
        addmul_piece(sum + i, sum_length - i, slice_limbs(shorter, i, piece_length), longer, sign);
}

void limbs_addmul(limb *sum, size_t sum_length, struct limb_view a, struct limb_view b,
                  enum sign sign)
{
    struct limb_view shorter = a.length <= b.length ? a : b;
    struct limb_view longer = a.length <= b.length ? b : a;
    if (should_use_fft(shorter.length, longer.length))
        addmul_fft(sum, sum_length, shorter, longer, sign);
    else
        limbs_addmul_basecase(sum, sum_length, shorter, longer, sign);
}
