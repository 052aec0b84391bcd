/* limn: draw one ASCII picture per input line. src/README.md describes the architecture. */
#include "base/cleanup.h"
#include "base/error.h"
#include "base/quote.h"
#include "base/scratch.h"
#include "base/version.h"
#include "cli/driver.h"
#include "cli/help.h"
#include "output/stdout.h"
#include "progress/progress.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct mode *const modes[] = {
    [MODE_DRAW] = &draw_mode,   [MODE_SIZE] = &size_mode,   [MODE_INFO] = &info_mode,
    [MODE_WRITE] = &write_mode, [MODE_CHECK] = &check_mode,
};

static bool should_show_progress(enum progress_policy policy, const struct mode *mode)
{
    if (policy != PROGRESS_AUTO)
        return policy == PROGRESS_ALWAYS;
    /* Some shells implement pipelines with sockets. */
    bool is_pipe_or_terminal = S_ISFIFO(stdout_sink.file_mode) || S_ISSOCK(stdout_sink.file_mode) ||
                               isatty(stdout_sink.fd);
    return isatty(STDERR_FILENO) &&
           (mode->destination == DESTINATION_FIXTURES || !is_pipe_or_terminal);
}

static struct progress_style make_progress_style(const struct mode *mode)
{
    return (struct progress_style){
        .has_pictures = mode->destination != DESTINATION_NONE,
        .is_discarded =
            mode->destination != DESTINATION_FIXTURES && io_is_null_device(STDOUT_FILENO),
    };
}

static enum exit_status run_jobs(const struct options *options)
{
    const struct mode *mode = modes[options->mode];
    if (should_show_progress(options->progress_policy, mode))
        progress_start(make_progress_style(mode));
    if (mode->begin_run)
        mode->begin_run(&options->mode_options);
    struct run_stats stats = driver_run(options, mode);
    bool is_input_empty =
        stats.valid_job_count + stats.invalid_job_count == 0 && !stats.has_input_error;
    if (is_input_empty && mode->no_job_message)
        print_error(mode->no_job_message);
    enum exit_status mode_status =
        mode->end_run ? mode->end_run(&options->mode_options, &stats) : EXIT_STATUS_SUCCESS;

    stream_flush();
    progress_stop();
    if (options->progress_policy == PROGRESS_ALWAYS)
        progress_print_summary();
    if (stats.has_input_error || mode_status == EXIT_STATUS_ERROR)
        return EXIT_STATUS_ERROR;
    return stats.invalid_job_count > 0 ? EXIT_STATUS_FAILURE : mode_status;
}

int main(int argc, char **argv)
{
    set_program_name("limn");
    if (!io_reserve_standard_descriptors())
        die(format_errno_message("/dev/null"));
    (void)signal(SIGXFSZ, SIG_IGN); /* Exceeding RLIMIT_FSIZE then fails a write with EFBIG. */
    catch_fatal_signals_if_pid_1();
    stdout_open();

    scratch_mark mark = scratch_get_mark();
    struct options options = options_parse(argc, argv);
    enum exit_status status = EXIT_STATUS_SUCCESS;
    switch (options.action) {
    case ACTION_RUN:
        status = run_jobs(&options);
        break;
    case ACTION_HELP:
        stdout_append_string(format_help());
        break;
    case ACTION_VERSION:
        stdout_append_string("limn " LIMN_VERSION "\n");
        break;
    }
    stdout_close();
    scratch_release(mark);
    return (int)status;
}
