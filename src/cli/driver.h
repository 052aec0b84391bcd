/* The main loop: read each input row, plan its job, and dispatch the plan to the mode. All input
 * errors and invalid jobs are reported here. */
#ifndef LIMN_DRIVER_H
#define LIMN_DRIVER_H

#include "cli/options.h"

/* Run the jobs that `options` specifies through `mode`: the -e arguments, then the operands, or
 * stdin if there are neither. Return the job counts and whether an input failed. */
[[nodiscard]]
struct run_stats driver_run(const struct options *options, const struct mode *mode);

#endif
