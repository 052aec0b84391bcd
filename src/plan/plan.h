/* A plan is a job with the geometry of its picture computed and its window resolved to offsets. */
#ifndef LIMN_PLAN_H
#define LIMN_PLAN_H

#include "parse/job.h"

struct plan {
    const struct job *job;
    struct geometry geometry;
    nat skip;   /* the offset of the window from the start of the picture */
    nat length; /* of the window in bytes, clamped to the end of the picture */
};

/* Initialize `plan` from `job`, which must outlive it. Return nullptr on success, or an error
 * message if the window is outside the picture. If `is_drawable` is false, the plan supports only
 * its size and format_canonical_job, not drawing or get_info_fields. */
[[nodiscard]]
const char *plan_init(const struct job *job, bool is_drawable, struct plan *plan);

/* Append the window to the stream, until the stream stops. Kinds use 64-bit lengths, so each call
 * of `draw` gets at most `span_size` bytes and recomputes its state from the offset. */
void plan_draw_in_spans(const struct plan *plan, uint64_t span_size);

/* Append the window of `plan`, which must be drawable, to the stream. */
static inline void plan_draw(const struct plan *plan)
{
    uint64_t length = nat_clamp(plan->length, NAT_SMALL_MAX);
    if (length < NAT_SMALL_MAX)
        plan->job->kind->draw(&plan->geometry, plan->skip, length);
    else
        plan_draw_in_spans(plan, NAT_SMALL_MAX - 1);
}

/* Return the job in canonical form, NUL-terminated, in scratch memory. */
string_view format_canonical_job(const struct plan *plan);

#endif
