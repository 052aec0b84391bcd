/* Constants and helpers that every module uses. */
#ifndef LIMN_COMMON_H
#define LIMN_COMMON_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

constexpr size_t KIB = 1024;
constexpr size_t MIB = 1024 * KIB;
constexpr size_t CACHE_LINE_SIZE = 64;

/* Exit statuses. If several apply, the highest takes precedence. */
enum exit_status { EXIT_STATUS_SUCCESS, EXIT_STATUS_FAILURE, EXIT_STATUS_ERROR };

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Return the minimum of the in-memory `size` and an output `length`, which may exceed SIZE_MAX. */
static inline size_t min_size(size_t size, uint64_t length)
{
    return (size_t)min_u64(size, length);
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t divide_rounding_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

#endif
