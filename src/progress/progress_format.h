/* Formatting of the progress line. */
#ifndef LIMN_PROGRESS_FORMAT_H
#define LIMN_PROGRESS_FORMAT_H

#include "base/status_line.h"
#include "plan/plan.h"

/* A fixed-capacity C string, which needs no allocation. Longer text is truncated. */
struct line_buffer {
    char bytes[STATUS_LINE_SIZE];
};

/* Determines which statistics are meaningful for the run's output. */
struct progress_style {
    bool has_pictures; /* false for --size and --info */
    bool is_discarded; /* the output is /dev/null, which accepts any amount instantly */
};

/* A description of a job that outlives its plan. All zero for a job that is too short to label. */
struct job_label {
    struct line_buffer job_text, size_text;
    uint64_t window_size; /* in bytes, clamped to NAT_SMALL_MAX */
};

struct progress_snapshot {
    struct progress_style style;
    struct job_label label;
    uint64_t job_number;
    uint64_t completed_size; /* bytes of the job if it has a label, otherwise of the whole run */
    double bytes_per_second; /* a moving average */
    bool is_stalled;         /* blocked in a write, with `bytes_per_second` at 0 */
};

/* Return the label for `plan`. Uses scratch memory, so only the main thread may call it. */
struct job_label make_job_label(const struct plan *plan);

/* Return the progress line for `snapshot`, shortened for `width` columns. Thread-safe. */
struct line_buffer format_progress_line(const struct progress_snapshot *snapshot, size_t width);

/* Return `bytes_per_second` with a unit, or "discarded unread" for /dev/null. Thread-safe. */
struct line_buffer format_throughput(struct progress_style style, double bytes_per_second);

#endif
