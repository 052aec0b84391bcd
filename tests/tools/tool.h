/* Utilities that the test programs share. They use no code from limn. */
#ifndef TOOL_H
#define TOOL_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Abort if `condition` is false. Unlike assert, this is not disabled by NDEBUG. */
#define REQUIRE(condition) \
    ((condition) ? (void)0 : abort_with_failure(__FILE__, __LINE__, #condition))

[[noreturn]]
static inline void abort_with_failure(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

/* Not named min_u64, because the unit tests also include that function from src/base. */
static inline uint64_t tool_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

/* Return the decimal integer at the start of `digits`, after any whitespace, or 0 if none. */
static inline uint64_t parse_u64(const char *digits)
{
    return strtoull(digits, nullptr, 10);
}

/* Advance `*state`, and return a pseudorandom integer from `low` to `high` inclusive. The generator
 * is SplitMix64, so a seed gives the same sequence on every platform. */
static inline uint64_t generate_in_range(uint64_t *state, uint64_t low, uint64_t high)
{
    uint64_t z = *state += 0x9e37'79b9'7f4a'7c15;
    z = (z ^ z >> 30) * 0xbf58'476d'1ce4'e5b9;
    z = (z ^ z >> 27) * 0x94d0'49bb'1331'11eb;
    return low + (z ^ z >> 31) % (high - low + 1);
}

#endif
