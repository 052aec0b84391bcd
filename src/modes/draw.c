/* The default mode: print one record per job. */
#include "modes/mode.h"

#include "base/scratch.h"
#include "output/free_space.h"
#include "output/stdout.h"

[[gnu::noinline]]
static void print_label(const struct plan *plan)
{
    scratch_mark mark = scratch_get_mark();
    stdout_append_string("# ");
    stream_append(format_canonical_job(plan));
    stdout_append_string("\n");
    scratch_release(mark);
}

static void print_record(const struct job_context *context, const struct plan *plan)
{
    require_free_space(&stdout_sink, plan->length);
    stream_hint_size(nat_clamp(plan->length, NAT_SMALL_MAX));
    if (context->options->has_labels)
        print_label(plan);
    plan_draw(plan);
    stream_append(context->options->delimiter);
}

const struct mode draw_mode = {.destination = DESTINATION_STDOUT, .process_job = print_record};
