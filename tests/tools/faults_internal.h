/* Functions shared by limn-faulty's wrappers. Include this first: faults.h defines _GNU_SOURCE. */
#ifndef FAULTS_INTERNAL_H
#define FAULTS_INTERNAL_H

#define USE_REAL_CALLS
#include "tools/faults.h"

/* Return whether FAULT is `name`. */
bool is_fault_selected(const char *name);

/* Count one eligible call, and return whether to inject the fault `name` into it. When returning
 * true, set errno to `error`. */
bool should_inject_fault(const char *name, int error);

/* For "accelerated-clock": advance the clock for a write of `iov` to `fd`, and wait until the
 * progress thread has refreshed once. */
void advance_clock_for_write(int fd, const struct iovec *iov);

/* For "slow-input": advance the clock for one read. */
void advance_clock_for_read(void);

#endif
