/* Execution of limn and the solution for one job. */
#ifndef LIMN_RUNNER_H
#define LIMN_RUNNER_H

#include "judge/options.h"
#include "judge/snapshot.h"

enum job_outcome {
    JOB_PASSED,
    JOB_WRONG_ANSWER,
    JOB_TIMED_OUT,
    JOB_ABNORMAL_EXIT,
    JOB_INVALID,    /* not run */
    JOB_HAS_WINDOW, /* not run */
};

/* For a job that was not run, only `outcome` is valid. */
struct job_result {
    enum job_outcome outcome;
    struct verdict verdict;
    int wait_status;
    double elapsed_seconds;
    struct snapshot_pair snapshots; /* for JOB_WRONG_ANSWER */
};

struct runner {
    const struct judge_options *options;
    const char *limn_path;
    const struct subprocess *job_lister; /* the one child that may outlive a job */
};

/* Prepare this process to kill a solution's descendants and to restore the terminal, after each job
 * and at exit. Call this once, before any child is started. */
void runner_init_process(void);

/* Run the canonical `job`, or nullptr for an invalid job, and return the result. Exit with status 2
 * if limn fails or the solution cannot be executed. */
struct job_result run_job(const struct runner *runner, const char *job);

/* Report that `program` failed to start with the error in errno, and exit with status 2. */
[[noreturn]]
void die_exec_error(const char *program);

#endif
