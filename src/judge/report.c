#include "judge/report.h"

#include "base/error.h"
#include "base/quote.h"

#include <inttypes.h>
#include <sys/wait.h>

constexpr int JOB_LABEL_LENGTH_MAX = 100; /* bytes */

void print_stdout_line(const char *text)
{
    if (puts(text) == EOF || fflush(stdout) != 0)
        die(scratch_printf("cannot write %s", format_errno_message("standard output")));
}

static const char *format_mismatch(struct verdict verdict)
{
    if (verdict.code == VERDICT_INDENT_OVERFLOW)
        return scratch_printf("the indent mixes spaces and tabs beyond the limit of %zu bytes",
                              INDENT_CAPACITY);
    bool is_indent_mismatch = verdict.code == VERDICT_INDENT_MISMATCH && verdict.actual != EOF;
    return scratch_printf("expected %s, found %s%s",
                          format_byte_or_eof(verdict.expected, "the end"),
                          format_byte_or_eof(verdict.actual, "the end"),
                          is_indent_mismatch ? ": the indent must match the first line's" : "");
}

static const char *format_wait_status(int wait_status)
{
    if (WIFSIGNALED(wait_status))
        return scratch_printf("killed by signal %d (%s)", WTERMSIG(wait_status),
                              strsignal(WTERMSIG(wait_status)));
    return scratch_printf("exited with status %d", WEXITSTATUS(wait_status));
}

/* Return the text that follows the job, as it follows a fixture's path in a report of limn --check.
 */
static const char *format_outcome(const struct job_result *result, double timeout_seconds)
{
    struct verdict verdict = result->verdict;
    const char *prefix = verdict.code == VERDICT_ACCEPTED ? ": correct output, but " : ": ";
    switch (result->outcome) {
    case JOB_PASSED:
        return ": passed";
    case JOB_WRONG_ANSWER:
        return scratch_printf(":%" PRIu64 ":%" PRIu64 ": %s", verdict.position.line,
                              verdict.position.column, format_mismatch(verdict));
    case JOB_TIMED_OUT:
        return scratch_printf("%sexceeded the time limit of %.15g s", prefix, timeout_seconds);
    case JOB_ABNORMAL_EXIT:
        return scratch_printf("%s%s", prefix, format_wait_status(result->wait_status));
    case JOB_INVALID:
        return "invalid job";
    case JOB_HAS_WINDOW:
        break;
    }
    return ": cannot judge a window: expected a job without skip= or count=";
}

static const char *format_job_label(const char *job)
{
    const char *ellipsis = strlen(job) > JOB_LABEL_LENGTH_MAX ? "..." : "";
    return scratch_printf("%.*s%s", JOB_LABEL_LENGTH_MAX, job, ellipsis);
}

void report_job(const struct judge_options *options, const struct listed_job *job,
                const struct job_result *result)
{
    if (!options->is_verbose && (result->outcome == JOB_PASSED || result->outcome == JOB_INVALID))
        return;
    const char *label = job->canonical ? format_job_label(job->canonical) : "";
    const char *elapsed_time =
        options->is_verbose ? scratch_printf(" [%.3f s]", result->elapsed_seconds) : "";
    print_stdout_line(scratch_printf("%s%s (%s:%s)%s", label,
                                     format_outcome(result, options->timeout_seconds),
                                     job->source_name, job->line_number, elapsed_time));
}

void report_summary(uint64_t passed_count, uint64_t failed_count)
{
    print_stdout_line(
        scratch_printf("%" PRIu64 " passed, %" PRIu64 " failed", passed_count, failed_count));
}
