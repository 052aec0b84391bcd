#include "plan/plan.h"

#include "base/quote.h"
#include "base/scratch.h"
#include "output/stream.h"

/* Return the size in bytes. Newlines separate the lines; none follows the last. */
static nat compute_picture_size(const struct geometry *geometry)
{
    scratch_mark mark = scratch_get_mark();
    nat newline_count = nat_sub(geometry->line_count, nat_make_small(1));
    return nat_release_temporaries(
        nat_add(nat_mul(geometry->column_count, geometry->line_count), newline_count), mark);
}

static nat resolve_skip_offset(const struct job *job, const struct geometry *geometry)
{
    if (job->skip_origin == ORIGIN_START)
        return job->skip;
    nat origin_offset = job->skip_origin == ORIGIN_BEFORE_END ? geometry->size : geometry->anchor;
    return nat_is_less(job->skip, origin_offset) ? nat_sub(origin_offset, job->skip)
                                                 : nat_make_small(0);
}

const char *plan_init(const struct job *job, bool is_drawable, struct plan *plan)
{
    plan->job = job;
    plan->geometry.operands = job->operands;
    job->kind->compute_geometry(&plan->geometry,
                                is_drawable || job->skip_origin == ORIGIN_BEFORE_ANCHOR);

    nat size = plan->geometry.size = compute_picture_size(&plan->geometry);
    plan->skip = resolve_skip_offset(job, &plan->geometry);
    if (!nat_is_less(plan->skip, size))
        return scratch_printf("%s: skip offset %s is out of range: the picture has %s bytes "
                              "(the last is skip=end-1)",
                              job->kind->name, quote_truncated(nat_format_decimal(plan->skip)),
                              nat_format_decimal(size).bytes);

    plan->length = nat_sub(size, plan->skip);
    if (!nat_is_zero(job->count) && nat_is_less(job->count, plan->length))
        plan->length = job->count;
    return nullptr;
}

void plan_draw_in_spans(const struct plan *plan, uint64_t span_size)
{
    scratch_mark mark = scratch_get_mark();
    for (nat drawn_size = nat_make_small(0);
         nat_is_less(drawn_size, plan->length) && !stream_is_stopped();) {
        uint64_t length = nat_clamp(nat_sub(plan->length, drawn_size), span_size);
        plan->job->kind->draw(&plan->geometry, nat_add(plan->skip, drawn_size), length);
        drawn_size = nat_release_temporaries(nat_add(drawn_size, nat_make_small(length)), mark);
    }
}

/* Write `key` and `value` to `destination` unless `value` is 0. Return the end of the output. */
static char *write_window_field(char *destination, const char *key, nat value)
{
    return nat_is_zero(value) ? destination : nat_write_decimal(stpcpy(destination, key), value);
}

string_view format_canonical_job(const struct plan *plan)
{
    const struct job *job = plan->job;
    size_t capacity = strlen(job->kind->name) +
                      sizeof " skip= count=" + nat_get_max_digit_count(plan->skip) +
                      nat_get_max_digit_count(job->count);
    for (size_t i = 0; kind_has_operand(job->kind, i); i++)
        capacity += 1 + nat_get_max_digit_count(job->operands[i]);

    char *start = scratch_alloc(capacity);
    char *end = stpcpy(start, job->kind->name);
    for (size_t i = 0; kind_has_operand(job->kind, i); i++) {
        *end++ = ' ';
        end = job->kind->operand_type->format(end, job->operands[i]);
    }
    end = write_window_field(end, " skip=", plan->skip);
    end = write_window_field(end, " count=", job->count);
    *end = '\0';
    return sv_make_range(start, end);
}
