/* A monotonic clock for measuring elapsed time. */
#ifndef LIMN_CLOCK_H
#define LIMN_CLOCK_H

#include <time.h>

/* Return the seconds since an unspecified epoch. The value never decreases. */
static inline double get_monotonic_seconds(void)
{
    struct timespec now = {};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
