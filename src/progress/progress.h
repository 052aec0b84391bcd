/* Progress reporting: a status line, and a final summary. A separate thread refreshes the line, so
 * that it stays current while a write is blocked, and the drawing code does not depend on it. */
#ifndef LIMN_PROGRESS_H
#define LIMN_PROGRESS_H

#include "progress/progress_format.h"

/* Enable the progress line with `style`. The other functions are safe to call without this. */
void progress_start(struct progress_style style);

/* Attribute the stream's next bytes to `plan`. `job_number` counts the run's jobs from 1. */
void progress_begin_job(const struct plan *plan, uint64_t job_number);

/* Restart the current job at its first byte, and exclude its bytes so far from the totals. */
void progress_rewind(void);

/* Stop the elapsed time, and hide the line, while limn waits for input. */
void progress_pause(void);

/* Undo progress_pause. Do nothing if progress is not paused. */
void progress_resume(void);

/* Stop the refresh thread, and erase the line. */
void progress_stop(void);

/* After progress_stop, print the job count, byte count, elapsed time and throughput on stderr. */
void progress_print_summary(void);

#endif
