/* run-with MODE COMMAND [ARG...]
 * Run COMMAND with unusual pipes, terminals or process attributes, and relay its input and output.
 * Exit with its status, or with 128 plus the number of the signal that terminated it.
 * run_with.h describes each MODE. */
#include "tools/run_with.h"

#include "tools/tool.h"

#include <sys/wait.h>

static const struct {
    const char *name;
    mode_function *run;
} modes[] = {
    {"small-pipe", run_with_small_pipe},
    {"large-pipe", run_with_large_pipe},
    {"slow-reader", run_with_slow_reader},
    {"deferred-reader", run_with_deferred_reader},
    {"stalled-reader", run_with_stalled_reader},
    {"stop-and-continue", run_with_stop_and_continue},
    {"read-end-stdout", run_with_read_end_stdout},
    {"bytewise-stdin", run_with_bytewise_stdin},
    {"pipe-size", measure_pipe_size},
    {"peak-rss", measure_peak_rss},
    {"pty-stderr", run_with_pty_stderr},
    {"paused-pty-stderr", run_with_paused_pty_stderr},
    {"pty-stdin", run_with_pty_stdin},
    {"small-pages", exec_without_huge_pages},
    {"huge-pages", exec_if_huge_pages_available},
    {"default-signals", exec_with_default_signals},
    {"seccomp", exec_with_seccomp_filter},
};

static mode_function *find_mode_or_die(const char *name)
{
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        if (strcmp(name, modes[i].name) == 0)
            return modes[i].run;
    (void)fprintf(stderr, "run-with: invalid MODE '%s': expected a name from %s\n", name, __FILE__);
    abort(); /* No test can mistake this for the exit status of COMMAND. */
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    pid_t child_pid = find_mode_or_die(argv[1])(argv + 2);
    int wait_status = 0;
    REQUIRE(waitpid(child_pid, &wait_status, 0) == child_pid);
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}
