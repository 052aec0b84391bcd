/* --write: write the fixture file of each job, unless it is already up to date. With --prune,
 * then remove the stale fixtures. */
#include "modes/mode.h"

#include "base/error.h"
#include "fixture/match.h"
#include "fixture/prune.h"
#include "fixture/replace.h"
#include "output/stdout.h"
#include "progress/progress.h"

#include <inttypes.h>

static struct directory output_directory;
static struct fixture_index fixture_index; /* empty without --prune */
static uint64_t written_count, unchanged_count;

/* Create and open the fixture directory. Deferred until the first valid job, so that a mistyped
 * command creates nothing. */
static void open_output_directory(const struct mode_options *options)
{
    make_directories(options->fixture_directory);
    output_directory = open_directory(options->fixture_directory);
    if (options->should_prune)
        fixture_index_init(&fixture_index, &output_directory);
    fixture_replace_init(&output_directory);
}

static void write_fixture(const struct job_context *context, const struct plan *plan)
{
    if (!output_directory.path)
        open_output_directory(context->options);
    struct fixture fixture = make_fixture(&output_directory, plan);
    fixture_index_mark_referenced(&fixture_index, fixture.name);
    if (is_fixture_up_to_date(&fixture, nullptr)) {
        unchanged_count++;
        return;
    }
    progress_rewind();
    fixture_replace(&fixture);
    written_count++;
}

static struct prune_result prune_if_safe(const struct mode_options *options,
                                         const struct run_stats *stats)
{
    if (can_detect_stale_fixtures(stats))
        return prune_stale_fixtures(&fixture_index, &output_directory, options->input_paths,
                                    options->input_path_count);
    print_error("--prune skipped: expected at least one job, no invalid job and no input error");
    return (struct prune_result){};
}

static enum exit_status end_write_run(const struct mode_options *options,
                                      const struct run_stats *stats)
{
    const char *summary = scratch_printf("%" PRIu64 " written, %" PRIu64 " unchanged",
                                         written_count, unchanged_count);
    struct prune_result prune_result = {};
    if (options->should_prune) {
        prune_result = prune_if_safe(options, stats);
        summary = scratch_printf("%s, %" PRIu64 " removed", summary, prune_result.removed_count);
    }
    fixture_index_free(&fixture_index);
    stdout_print_line(summary);
    if (prune_result.has_error)
        return EXIT_STATUS_ERROR;
    return stats->valid_job_count > 0 ? EXIT_STATUS_SUCCESS : EXIT_STATUS_FAILURE;
}

const struct mode write_mode = {
    .destination = DESTINATION_FIXTURES,
    .no_job_message = "no job to write",
    .process_job = write_fixture,
    .end_run = end_write_run,
};
