/* --info: print one JSON object per job. Numbers are printed as strings, because JSON parsers
 * round large integers. */
#include "modes/mode.h"

#include "fixture/name.h"
#include "output/stdout.h"

/* Print the closing quote of the previous value, then `field` without its own closing quote. */
static inline void print_field(struct info_field field)
{
    stdout_append_string("\",\"");
    stdout_append_string(field.key);
    stdout_append_string("\":\"");
    if (field.is_negative && !nat_is_zero(field.value))
        stdout_append_string("-");
    stdout_append_number(field.value);
}

/* Print `text` as the contents of a JSON string. `text` must come from quote.h: it is then valid
 * UTF-8 without control characters, so only quotes and backslashes need escaping. */
static void print_json_escaped(const char *text)
{
    for (;;) {
        size_t literal_length = strcspn(text, "\"\\");
        stream_append((string_view){text, literal_length});
        if (text[literal_length] == '\0')
            return;
        stdout_append_string(text[literal_length] == '"' ? "\\\"" : "\\\\");
        text += literal_length + 1;
    }
}

static void print_object_end(const struct job_context *context)
{
    if (context->options->has_labels) {
        stdout_append_string("\",\"source\":\"");
        print_json_escaped(context->source_name);
        print_field((struct info_field){"line", nat_make_small(context->line_number), false});
    }
    stdout_append_string("\"}\n");
}

static void print_info_object(const struct job_context *context, const struct plan *plan)
{
    const struct kind *kind = plan->job->kind;
    struct info_field fields[INFO_FIELD_COUNT_MAX];
    size_t field_count = kind->get_info_fields ? kind->get_info_fields(&plan->geometry, fields) : 0;
    string_view canonical_job = format_canonical_job(plan);
    const char *file_name = format_fixture_name(canonical_job);

    stdout_append_string("{\"job\":\"");
    stream_append(canonical_job);
    stdout_append_string("\",\"file\":\"");
    stdout_append_string(file_name);
    print_field((struct info_field){"bytes", plan->length, false});
    print_field((struct info_field){"columns", plan->geometry.column_count, false});
    print_field((struct info_field){"lines", plan->geometry.line_count, false});
    for (size_t i = 0; i < field_count; i++)
        print_field(fields[i]);
    print_object_end(context);
}

static void print_error_object(const struct job_context *context, const char *error_message)
{
    stdout_append_string("{\"error\":\"");
    print_json_escaped(error_message);
    print_object_end(context);
}

const struct mode info_mode = {
    .process_job = print_info_object,
    .process_invalid_job = print_error_object,
};
