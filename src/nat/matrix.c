#include "nat/matrix.h"

#include "base/scratch.h"
#include "nat/fft.h"
#include "nat/mul.h"

enum entry_index { XX, XY, YX, YY };

struct long_matrix matrix_prepare(const struct limb_pair columns[2], size_t operand_length)
{
    struct long_matrix matrix = {
        .entries[XX] = make_normalized_view(columns[0].x, columns[0].length),
        .entries[YX] = make_normalized_view(columns[0].y, columns[0].length),
        .entries[XY] = make_normalized_view(columns[1].x, columns[1].length),
        .entries[YY] = make_normalized_view(columns[1].y, columns[1].length),
        .entry_length = max_size(columns[0].length, columns[1].length),
    };
    if (min_size(matrix.entry_length, operand_length) >= get_kernels()->matrix_fft_threshold) {
        matrix.fft = fft_alloc_workspace(fft_select_length(matrix.entry_length, operand_length), 2);
        for (size_t i = 0; i < COUNT_OF(matrix.entries); i++)
            fft_set_factor(&matrix.fft, i, matrix.entries[i]);
    }
    return matrix;
}

/* Replace the low chunk.length limbs of `chunk` with their product by `matrix`, which is added to
 * the limbs above them modulo B^chunk.capacity.
 *
 * With s = cross_sign, the second row is s * (yx * x + yy * (s * y)), so no factor has a sign. */
static void multiply_chunk_fft(struct long_matrix *matrix, enum sign cross_sign,
                               struct limb_pair chunk)
{
    size_t product_length = matrix->entry_length + chunk.length;
    fft_set_operand(&matrix->fft, 0, (struct limb_view){chunk.x, chunk.length}, SIGN_PLUS);
    fft_set_operand(&matrix->fft, 1, (struct limb_view){chunk.y, chunk.length}, cross_sign);
    limbs_clear(chunk.x, chunk.length);
    limbs_clear(chunk.y, chunk.length);
    fft_multiply_row(&matrix->fft, 0);
    fft_add_product(&matrix->fft, chunk.x, chunk.capacity, product_length, SIGN_PLUS);
    fft_multiply_row(&matrix->fft, 1);
    fft_add_product(&matrix->fft, chunk.y, chunk.capacity, product_length, cross_sign);
}

/* Return a copy of the `length` limbs at `limbs`, in scratch memory, and clear the original. */
static struct limb_view extract_limbs(limb *limbs, size_t length)
{
    limb *copy = memcpy(scratch_alloc(length * sizeof *limbs), limbs, length * sizeof *limbs);
    limbs_clear(limbs, length);
    return make_normalized_view(copy, length);
}

/* Compute the result of multiply_chunk_fft as four separate products. */
static void multiply_chunk_basecase(const struct long_matrix *matrix, enum sign cross_sign,
                                    struct limb_pair chunk)
{
    scratch_mark mark = scratch_get_mark();
    struct limb_view x = extract_limbs(chunk.x, chunk.length);
    struct limb_view y = extract_limbs(chunk.y, chunk.length);
    limbs_addmul(chunk.x, chunk.capacity, matrix->entries[XX], x, SIGN_PLUS);
    limbs_addmul(chunk.x, chunk.capacity, matrix->entries[XY], y, cross_sign);
    limbs_addmul(chunk.y, chunk.capacity, matrix->entries[YY], y, SIGN_PLUS);
    limbs_addmul(chunk.y, chunk.capacity, matrix->entries[YX], x, cross_sign);
    scratch_release(mark);
}

/* A product extends upward from its chunk, so starting at the top chunk needs no second pair. A
 * partial sum may be negative, but it is exact modulo B^max_length, and so is the result. */
void matrix_multiply_pair(struct long_matrix *matrix, enum sign cross_sign, struct limb_pair *pair,
                          size_t operand_length, size_t max_length)
{
    /* A last chunk of a few limbs would waste a whole transform. */
    constexpr size_t CHUNK_FFT_THRESHOLD = 4;
    bool has_fft = matrix->fft.length > 0;
    size_t chunk_length = has_fft ? matrix->fft.length - matrix->entry_length : operand_length;
    for (size_t end = operand_length; end > 0;) {
        size_t start = end - min_size(end, chunk_length);
        struct limb_pair chunk = {pair->x + start, pair->y + start, end - start,
                                  max_length - start};
        if (has_fft && chunk.length >= CHUNK_FFT_THRESHOLD)
            multiply_chunk_fft(matrix, cross_sign, chunk);
        else
            multiply_chunk_basecase(matrix, cross_sign, chunk);
        end = start;
    }
    pair_normalize(pair, max_length);
}
