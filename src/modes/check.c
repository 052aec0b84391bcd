/* --check: compare each job with its fixture file, and print one line per failure. */
#include "modes/mode.h"

#include "base/quote.h"
#include "fixture/match.h"
#include "fixture/stale.h"
#include "output/stdout.h"

#include <inttypes.h>

static struct directory directory;
static struct fixture_index fixture_index; /* empty without --strict */
static uint64_t passed_count, failed_count;

static void begin_check_run(const struct mode_options *options)
{
    directory = open_directory(options->fixture_directory);
    if (options->is_strict)
        fixture_index_init(&fixture_index, &directory);
}

static void report_failure(const char *name, const char *error_suffix)
{
    failed_count++;
    stdout_print_line(
        scratch_printf("%s%s", escape_string(join_path(&directory, name)), error_suffix));
}

static void check_fixture(const struct job_context *context, const struct plan *plan)
{
    struct fixture fixture = make_fixture(&directory, plan);
    fixture_index_mark_referenced(&fixture_index, fixture.name);
    const char *error_suffix = nullptr;
    if (is_fixture_up_to_date(&fixture, &error_suffix))
        passed_count++;
    else
        report_failure(fixture.name, scratch_printf("%s (%s:%" PRIu64 ")", error_suffix,
                                                    context->source_name, context->line_number));
}

static void report_stale_fixture(const char *name)
{
    report_failure(name, ": stale: no job names it");
}

static enum exit_status end_check_run(const struct mode_options *, const struct run_stats *stats)
{
    if (can_detect_stale_fixtures(stats))
        for_each_stale_fixture(&fixture_index, &directory, report_stale_fixture);
    fixture_index_free(&fixture_index);
    stdout_print_line(scratch_printf("%" PRIu64 " passed, %" PRIu64 " failed", passed_count,
                                     failed_count + stats->invalid_job_count));
    return passed_count > 0 && failed_count == 0 ? EXIT_STATUS_SUCCESS : EXIT_STATUS_FAILURE;
}

const struct mode check_mode = {
    .destination = DESTINATION_FIXTURES,
    .no_job_message = "no job to check",
    .begin_run = begin_check_run,
    .process_job = check_fixture,
    .end_run = end_check_run,
};
