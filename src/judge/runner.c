#define _GNU_SOURCE
#include "judge/runner.h"

#include "judge/shebang.h"
#include "judge/terminal.h"
#include "process/descendants.h"
#include "process/isolation.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/quote.h"

#include <errno.h>
#include <fcntl.h>

/* Lets a solution write ahead of the comparison. Tune with the judge's rows in `make bench`. */
constexpr int SOLUTION_PIPE_CAPACITY = 1 * MIB;
constexpr int EXIT_STATUS_COMMAND_NOT_FOUND = 127; /* as env(1) reports it */

/* Kill first, so that no process can change the terminal after it is restored. */
static void clean_up_at_exit(void)
{
    kill_descendants(0);
    terminal_restore();
}

void runner_init_process(void)
{
    isolate_from_inherited_children();
    terminal_open();
    subprocess_set_exit_hook(clean_up_at_exit);
}

/* --- Commands that cannot run */

[[noreturn]]
static void die_cannot_execute(const char *program, const char *reason)
{
    die(scratch_printf("cannot execute %s: %s", escape_string(program), reason));
}

[[noreturn]]
void die_exec_error(const char *program)
{
    int exec_errno = errno;
    const char *diagnosis = diagnose_exec_failure(program, exec_errno);
    die_cannot_execute(program, diagnosis ? diagnosis : strerror(exec_errno));
}

/* `program` has failed with `shell_status` and no output. Exit with status 2 if its #! line is
 * certainly the cause. Warn, once, if that line may be the cause. */
static void check_shebang(const char *program, int shell_status)
{
    static bool has_warned;
    const char *diagnosis =
        shell_status == EXIT_STATUS_COMMAND_NOT_FOUND ? diagnose_env_failure(program) : nullptr;
    if (diagnosis)
        die_cannot_execute(program, diagnosis);
    const char *warning = has_warned ? nullptr : diagnose_carriage_return(program);
    if (warning) {
        print_error(scratch_printf("warning: %s: %s", escape_string(program), warning));
        has_warned = true;
    }
}

/* --- One job */

/* Start `argv` with `input_line` and a newline as its stdin. Exit with status 2 on failure. */
static void start_child_or_die(struct subprocess *child, const char *const *argv,
                               const char *input_line, double timeout_seconds)
{
    struct command command = {argv, .stdin_text = scratch_printf("%s\n", input_line)};
    if (!subprocess_start(child, command, timeout_seconds))
        die_exec_error(argv[0]);
}

/* Of the three puzzles, only the shelf puzzle allows extra whitespace. */
static enum compare_mode select_compare_mode(string_view job)
{
    return sv_skip_prefix_icase(&job, "shelf ") ? COMPARE_IGNORE_WHITESPACE : COMPARE_EXACT;
}

/* A timeout or an abnormal exit explains truncated output better than the mismatch at EOF does. */
static enum job_outcome classify_outcome(const struct output_reader *actual, struct verdict verdict)
{
    if (actual->is_at_eof && actual->child.timed_out)
        return JOB_TIMED_OUT;
    if (actual->is_at_eof && actual->child.wait_status != 0)
        return JOB_ABNORMAL_EXIT;
    return verdict.code == VERDICT_ACCEPTED ? JOB_PASSED : JOB_WRONG_ANSWER;
}

/* Run the solution on `job`, and compare its output with that of limn, which is running. The
 * solution is killed at the first mismatch. */
static struct job_result run_solution(const struct judge_options *options, const char *job,
                                      struct comparison *comparison)
{
    struct subprocess *solution = &comparison->actual.child;
    const char *operands = strchr(job, ' ') + 1;
    double start_time = get_monotonic_seconds();
    start_child_or_die(solution, options->solution_argv, operands, options->timeout_seconds);
    /* Ignore failure: a smaller pipe only reduces throughput. */
    (void)fcntl(solution->process.stdout_fd, F_SETPIPE_SZ, SOLUTION_PIPE_CAPACITY);

    struct job_result result = {
        .verdict = check_output(comparison, select_compare_mode(sv_wrap_cstr(job))),
    };
    if (result.verdict.code != VERDICT_ACCEPTED)
        result.snapshots = take_snapshots(comparison, result.verdict);
    (void)subprocess_finish(solution, !comparison->actual.is_at_eof);
    result.elapsed_seconds = get_monotonic_seconds() - start_time;
    result.wait_status = solution->wait_status;
    result.outcome = classify_outcome(&comparison->actual, result.verdict);
    return result;
}

struct job_result run_job(const struct runner *runner, const char *job)
{
    if (!job)
        return (struct job_result){.outcome = JOB_INVALID};
    if (strchr(job, '='))
        return (struct job_result){.outcome = JOB_HAS_WINDOW};

    static struct comparison comparison;
    struct subprocess *limn = &comparison.expected.child;
    comparison_init(&comparison);
    start_child_or_die(limn, (const char *const[]){runner->limn_path, "--delimiter=", nullptr}, job,
                       0);
    terminal_save();
    struct job_result result = run_solution(runner->options, job, &comparison);
    if (!subprocess_finish(limn, !comparison.expected.is_at_eof))
        die(scratch_printf("limn failed with status %d", subprocess_get_shell_status(limn)));
    kill_descendants(subprocess_get_unreaped_pid(runner->job_lister));
    terminal_restore();
    if (result.outcome == JOB_ABNORMAL_EXIT && result.verdict.position.offset == 0)
        check_shebang(runner->options->solution_argv[0],
                      subprocess_get_shell_status(&comparison.actual.child));
    return result;
}
