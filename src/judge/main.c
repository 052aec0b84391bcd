/* limn-judge: run a solution to one of the puzzles on each job, and compare its output with limn's
 * picture. src/limn-judge.1 specifies the rules. */
#include "judge/excerpt.h"
#include "judge/report.h"
#include "judge/suites.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/io.h"
#include "base/quote.h"
#include "base/scratch.h"
#include "base/version.h"

#include <limits.h>
#include <stdlib.h>

struct judge_stats {
    uint64_t passed_count, failed_count;
    bool has_invalid_job, has_printed_excerpt;
};

/* Return the path of limn in the directory of this executable, with symbolic links resolved. */
static const char *find_limn_executable(void)
{
    static const char self_link[] = "/proc/self/exe";
    char self_path[PATH_MAX];
    if (!realpath(self_link, self_path))
        die(scratch_printf("cannot locate limn: %s", format_errno_message(self_link)));
    return scratch_printf("%.*s/limn", (int)(strrchr(self_path, '/') - self_path), self_path);
}

/* Run and report `job`, and update `stats`. */
static void judge_job(const struct runner *runner, const struct listed_job *job,
                      struct judge_stats *stats)
{
    struct job_result result = run_job(runner, job->canonical);
    report_job(runner->options, job, &result);
    if (result.outcome == JOB_PASSED)
        stats->passed_count++;
    else
        stats->failed_count++;
    if (result.outcome == JOB_INVALID)
        stats->has_invalid_job = true;
    if (result.outcome == JOB_WRONG_ANSWER &&
        (runner->options->is_verbose || !stats->has_printed_excerpt)) {
        print_excerpt(&result.snapshots);
        stats->has_printed_excerpt = true;
    }
}

static struct judge_stats judge_listed_jobs(const struct runner *runner, struct job_list *list)
{
    struct judge_stats stats = {};
    scratch_mark mark = scratch_get_mark();
    for (struct listed_job job; job_list_read(list, &job);) {
        judge_job(runner, &job, &stats);
        scratch_release(mark);
        if (runner->options->should_fail_fast && stats.failed_count > 0)
            break;
    }
    return stats;
}

/* An unreadable job source with no directory or extension may have been intended as a suite or as a
 * job. */
static void print_job_source_hint(const struct judge_options *options)
{
    if (strcmp(options->job_source, "-") != 0 && !strpbrk(options->job_source, "./"))
        print_error(scratch_printf(
            "cannot read jobs from %s: expected a JOB_FILE, or the SUITE " SUITE_NAMES
            " (to judge one job, use -, like: echo 'go Q16' | %s - ./mine)",
            quote_truncated(sv_wrap_cstr(options->job_source)), options->program_name));
}

/* A solution is often named after its puzzle, as in `limn-judge go ./go`. */
static void print_shadowed_suite_hint(const char *job_source)
{
    print_error(scratch_printf("the file '%s' was read as a JOB_FILE: to run the SUITE of that "
                               "name, rename the file or use another directory",
                               escape_string(job_source)));
}

static enum exit_status judge_solution(const struct judge_options *options)
{
    static struct job_list list;
    struct runner runner = {options, find_limn_executable(), .job_lister = &list.limn};
    runner_init_process();
    if (!job_list_open(&list, runner.limn_path, options->job_source))
        die_exec_error(runner.limn_path);
    struct judge_stats stats = judge_listed_jobs(&runner, &list);
    bool has_input_error = !job_list_close(&list);
    bool has_jobs = stats.passed_count + stats.failed_count > 0;
    if (has_input_error && !has_jobs) {
        print_job_source_hint(options);
        return EXIT_STATUS_ERROR;
    }
    if (!has_jobs)
        print_error(scratch_printf("no jobs in JOB_FILE '%s': expected at least one",
                                   escape_string(options->job_source)));
    if (stats.has_invalid_job && list.is_shadowing_suite)
        print_shadowed_suite_hint(options->job_source);
    report_summary(stats.passed_count, stats.failed_count);
    if (has_input_error)
        return EXIT_STATUS_ERROR;
    return has_jobs && stats.failed_count == 0 ? EXIT_STATUS_SUCCESS : EXIT_STATUS_FAILURE;
}

int main(int argc, char **argv)
{
    catch_fatal_signals_if_pid_1();
    struct judge_options options = parse_judge_options(argc, argv);
    if (!io_reserve_standard_descriptors())
        die(format_errno_message("/dev/null"));
    switch (options.action) {
    case JUDGE_ACTION_RUN:
        return (int)judge_solution(&options);
    case JUDGE_ACTION_HELP:
        print_stdout_line(format_judge_help(options.program_name));
        break;
    case JUDGE_ACTION_VERSION:
        print_stdout_line("limn-judge " LIMN_VERSION);
        break;
    }
    return EXIT_STATUS_SUCCESS;
}
