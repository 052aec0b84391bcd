#include "progress/progress_format.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

constexpr size_t JOB_WIDTH_MIN = 12;
constexpr size_t JOB_WIDTH_MAX = 60;

[[gnu::format(printf, 1, 2)]]
static struct line_buffer format_text(const char *format, ...)
{
    struct line_buffer text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.bytes, sizeof text.bytes, format, arguments);
    va_end(arguments);
    return text;
}

static struct line_buffer format_byte_count(double byte_count)
{
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit_index = 0;
    for (; byte_count >= 999.5 && unit_index + 1 < COUNT_OF(units); unit_index++)
        byte_count /= 1000;
    return format_text("%.3g %s", byte_count, units[unit_index]);
}

/* `size` may exceed the range of a double, so format a large one from its decimal digits. */
static struct line_buffer format_nat_byte_count(nat size)
{
    if (nat_is_small(size))
        return format_byte_count((double)size.small);
    string_view digits = nat_format_decimal(size);
    return format_text("%c.%ce%zu B", digits.bytes[0], digits.bytes[1], digits.length - 1);
}

struct job_label make_job_label(const struct plan *plan)
{
    scratch_mark mark = scratch_get_mark();
    struct job_label label = {format_text("%s", format_canonical_job(plan).bytes),
                              format_nat_byte_count(plan->length),
                              nat_clamp(plan->length, NAT_SMALL_MAX)};
    scratch_release(mark);
    return label;
}

struct line_buffer format_throughput(struct progress_style style, double bytes_per_second)
{
    return style.is_discarded ? format_text("discarded unread")
                              : format_text("%s/s", format_byte_count(bytes_per_second).bytes);
}

static struct line_buffer format_eta(const struct progress_snapshot *snapshot)
{
    constexpr int MINUTE_SECONDS = 60;
    constexpr int HOUR_SECONDS = 60 * MINUTE_SECONDS;
    constexpr int DAY_SECONDS = 24 * HOUR_SECONDS;
    constexpr int YEAR_SECONDS = 365 * DAY_SECONDS;
    if (snapshot->is_stalled)
        return format_text(", stalled");
    uint64_t window_size = snapshot->label.window_size;
    if (window_size == 0 || snapshot->bytes_per_second <= 0)
        return (struct line_buffer){""};
    double seconds = (double)(window_size - snapshot->completed_size) / snapshot->bytes_per_second;
    if (window_size == NAT_SMALL_MAX || seconds >= YEAR_SECONDS)
        return format_text(", years left");
    int whole_seconds = (int)seconds;
    if (whole_seconds >= 2 * DAY_SECONDS)
        return format_text(", %d days left", whole_seconds / DAY_SECONDS);
    return format_text(", %d:%02d:%02d left", whole_seconds / HOUR_SECONDS,
                       whole_seconds % HOUR_SECONDS / MINUTE_SECONDS,
                       whole_seconds % MINUTE_SECONDS);
}

/* Return as many statistics as fit in `width` columns without truncation, most useful first. */
static struct line_buffer format_statistics(const struct progress_snapshot *snapshot, size_t width)
{
    const struct line_buffer suffixes[] = {
        snapshot->label.window_size > 0 ? format_text(" of %s", snapshot->label.size_text.bytes)
                                        : format_text(" in all"),
        format_text(", %s", format_throughput(snapshot->style, snapshot->bytes_per_second).bytes),
        format_eta(snapshot),
    };
    struct line_buffer statistics = format_byte_count((double)snapshot->completed_size);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strlen(statistics.bytes) + strlen(suffixes[i].bytes) > width)
            break;
        statistics = format_text("%s%s", statistics.bytes, suffixes[i].bytes);
    }
    return statistics;
}

static struct line_buffer format_job_name(const struct progress_snapshot *snapshot, size_t width)
{
    struct line_buffer job = snapshot->label.job_text;
    if (snapshot->label.window_size == 0)
        job = format_text("job %" PRIu64, snapshot->job_number);
    else if (snapshot->job_number > 1)
        job = format_text("[%" PRIu64 "] %s", snapshot->job_number, job.bytes);
    width = min_size(width, JOB_WIDTH_MAX);
    if (strlen(job.bytes) <= width || width < JOB_WIDTH_MIN)
        return job;
    return format_text("%.*s...", (int)(width - strlen("...")), job.bytes);
}

/* If `width` is insufficient, truncate or omit the job name before any statistic. */
struct line_buffer format_progress_line(const struct progress_snapshot *snapshot, size_t width)
{
    if (!snapshot->style.has_pictures)
        return format_job_name(snapshot, width);
    struct line_buffer statistics = format_statistics(snapshot, width);
    size_t statistics_width = strlen(": ") + strlen(statistics.bytes);
    if (statistics_width + JOB_WIDTH_MIN > width)
        return statistics;
    return format_text("%s: %s", format_job_name(snapshot, width - statistics_width).bytes,
                       statistics.bytes);
}
