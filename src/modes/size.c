/* --size: print the number of bytes that each job would draw. */
#include "modes/mode.h"

#include "output/stdout.h"

static void print_size(const struct job_context *context, const struct plan *plan)
{
    stdout_append_number(plan->length);
    if (context->options->has_labels) {
        stdout_append_string("\t");
        stream_append(format_canonical_job(plan));
    }
    stream_append(context->options->delimiter);
}

const struct mode size_mode = {.is_size_only = true, .process_job = print_size};
