/* The judge's output on stdout. Each function flushes its line, and exits with status 2 on a write
 * error. */
#ifndef LIMN_REPORT_H
#define LIMN_REPORT_H

#include "judge/job_list.h"
#include "judge/runner.h"

/* Print `text` and a newline. */
void print_stdout_line(const char *text);

/* Print the line for the `result` of `job`. Unless `options` is verbose, print nothing for a pass,
 * or for an invalid job, which limn has reported. */
void report_job(const struct judge_options *options, const struct listed_job *job,
                const struct job_result *result);

/* Print "N passed, N failed". */
void report_summary(uint64_t passed_count, uint64_t failed_count);

#endif
