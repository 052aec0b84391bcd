#include "nat/fft.h"

#include "base/scratch.h"

/* Count the transforms, and weight each by length * log2(length) and by its linear passes. */
static size_t estimate_cost(size_t length, size_t factor_length, size_t operand_length)
{
    constexpr size_t LINEAR_PASS_COUNT = 2;
    size_t chunk_count = divide_rounding_up(operand_length, length - factor_length);
    return (1 + 2 * chunk_count) * length * ((size_t)__builtin_ctzg(length) + LINEAR_PASS_COUNT);
}

size_t fft_select_length(size_t factor_length, size_t operand_length)
{
    size_t length = FFT_LENGTH_MIN;
    while (length <= factor_length)
        length *= 2;
    while (length < get_kernels()->fft_length_max &&
           estimate_cost(2 * length, factor_length, operand_length) <
               estimate_cost(length, factor_length, operand_length))
        length *= 2;
    return length;
}

struct fft_workspace fft_alloc_workspace(size_t length, size_t order)
{
    /* The error bound in fft_kernel.h depends on both limits. */
    assert(length <= FFT_LENGTH_MAX && order <= FFT_ORDER_MAX);
    size_t spectrum_length = 2 * length;
    size_t spectrum_count = 1 + order + 2 * order * order;
    char *block =
        scratch_alloc(spectrum_count * spectrum_length * sizeof(double) + CACHE_LINE_SIZE);
    double *product = (void *)(block + CACHE_LINE_SIZE - (uintptr_t)block % CACHE_LINE_SIZE);
    return (struct fft_workspace){
        .length = length,
        .order = order,
        .product = product,
        .operands = product + spectrum_length,
        .factors = product + (1 + order) * spectrum_length,
    };
}
