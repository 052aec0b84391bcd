/* Draws jobs into memory, for the tests that link with limn's objects. */
#ifndef CAPTURE_H
#define CAPTURE_H

#include "output/stream.h"
#include "plan/plan.h"
#include "tools/naive.h"
#include "tools/tool.h"

constexpr size_t CAPTURE_CAPACITY = 4 * MIB;

static char capture_buffer[CAPTURE_CAPACITY];
static size_t captured_size;

static inline size_t append_to_capture_buffer(struct sink *, struct iov_array iov, bool)
{
    size_t size = iov.first->iov_len;
    REQUIRE(size <= CAPTURE_CAPACITY - captured_size);
    memcpy(capture_buffer + captured_size, iov.first->iov_base, size);
    captured_size += size;
    return size;
}

/* Draw the window of `plan` in spans of `span_size` bytes, and return it. The result is valid until
 * the next call. */
static inline string_view capture_window(const struct plan *plan, uint64_t span_size)
{
    static struct sink sink = {.write = append_to_capture_buffer, .batch_size = 1024};
    captured_size = 0;
    (void)stream_set_sink(&sink);
    plan_draw_in_spans(plan, span_size);
    stream_flush();
    return (string_view){capture_buffer, captured_size};
}

/* Initialize `job` and `plan` from `line`. Return false if `line` is not a valid job. */
static inline bool parse_and_plan_job(string_view line, struct job *job, struct plan *plan)
{
    return !job_parse(line, job) && job->kind && !plan_init(job, true, plan);
}

/* Abort unless `actual` is a prefix of the naive reference's window for `canonical_job`. Return the
 * size of that whole window in bytes. */
static inline uint64_t require_reference_prefix(const char *canonical_job, string_view actual)
{
    struct naive_picture picture = naive_parse(canonical_job);
    for (size_t i = 0; i < actual.length; i++)
        REQUIRE(actual.bytes[i] == naive_compute_byte(&picture, picture.start_offset + i));
    return picture.end_offset - picture.start_offset;
}

#endif
