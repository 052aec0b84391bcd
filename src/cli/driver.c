#include "cli/driver.h"

#include "base/error.h"
#include "base/quote.h"
#include "output/stream.h"
#include "output/zerocopy.h"
#include "parse/header.h"
#include "parse/row_reader.h"
#include "progress/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

struct driver {
    const struct mode *mode;
    struct job_context context;
    struct run_stats stats;
    struct row_reader reader;
    bool is_stdin_aborted; /* possibly in mid-line, so a second "-" must not resume reading */
};

static void prepare_to_block(void)
{
    stream_flush();
    progress_pause();
}

static void report_row_error(const struct job_context *context, const char *error_message)
{
    print_error(scratch_printf("%s:%" PRIu64 ": %s", context->source_name, context->line_number,
                               error_message));
}

[[gnu::cold, gnu::noinline]]
static void report_invalid_job(struct driver *driver, const char *error_message)
{
    driver->stats.invalid_job_count++;
    report_row_error(&driver->context, error_message);
    if (driver->context.options->has_placeholders)
        stream_append(driver->context.options->delimiter);
    if (driver->mode->process_invalid_job)
        driver->mode->process_invalid_job(&driver->context, error_message);
}

/* Report that the current input is unreadable for `reason`. A path that starts with a kind was
 * probably intended as a job, so suggest -e. */
static void report_unreadable_input(struct driver *driver, const char *reason)
{
    const char *source_name = driver->context.source_name;
    const char *hint = " (to run a job, use -e, for example: limn -e 'go Q16')";
    driver->stats.has_input_error = true;
    print_error(scratch_printf("%s: %s%s", source_name, reason,
                               has_leading_kind(sv_wrap_cstr(source_name)) ? hint : ""));
}

/* Report a row that invalidates the rest of its input. */
[[gnu::cold, gnu::noinline]]
static void report_fatal_row(struct driver *driver, const char *error_message)
{
    driver->stats.has_input_error = true;
    report_row_error(&driver->context, error_message);
}

/* Validate `row`, which is blank, a comment or a header. Return false to abort the input. */
static bool skip_non_job_row(struct driver *driver, string_view row)
{
    const char *error_message = header_validate(row);
    if (error_message)
        report_fatal_row(driver, error_message);
    return error_message == nullptr;
}

/* Parse `row` and dispatch its job, if any, to the mode. Return false to abort the input. */
static bool process_row(struct driver *driver, string_view row)
{
    struct job job;
    struct plan plan;
    const char *error_message = job_parse(row, &job);
    if (!error_message && !job.kind)
        return skip_non_job_row(driver, row);
    if (!error_message)
        error_message = plan_init(&job, !driver->mode->is_size_only, &plan);
    if (error_message) {
        report_invalid_job(driver, error_message);
        return true;
    }
    progress_begin_job(&plan, ++driver->stats.valid_job_count);
    driver->mode->process_job(&driver->context, &plan);
    return true;
}

/* Read and process one row. Return false at the end of the input, or to abort it. */
static inline bool process_next_row(struct driver *driver)
{
    string_view row = {};
    enum row_result result = row_read(&driver->reader, &row);
    driver->context.line_number = driver->reader.line_number;
    progress_resume();
    switch (result) {
    case ROW_READ:
        return process_row(driver, row);
    case ROW_INVALID:
        report_invalid_job(driver, driver->reader.error_message);
        return true;
    case ROW_FATAL:
        report_fatal_row(driver, driver->reader.error_message);
        break;
    case ROW_READ_ERROR:
        report_unreadable_input(driver, strerror(driver->reader.read_errno));
        break;
    case ROW_EOF:
        break;
    }
    return false;
}

static void process_rows(struct driver *driver, struct row_reader reader)
{
    driver->reader = reader;
    scratch_mark mark = scratch_get_mark();
    while (process_next_row(driver))
        scratch_release(mark);
}

/* Process the rows of the string `jobs`, numbering its lines from `preceding_line_count` + 1. */
static void process_string(struct driver *driver, const char *source_name, const char *jobs,
                           uint64_t preceding_line_count)
{
    struct row_reader reader = row_reader_init_string(sv_wrap_cstr(jobs));
    reader.line_count = preceding_line_count;
    driver->context.source_name = source_name;
    process_rows(driver, reader);
}

/* Process the rows of `fd`, unless it is the same file as stdout or stderr: reading the output of
 * this process would never reach EOF. */
static void process_fd(struct driver *driver, int fd)
{
    if (io_is_same_file(fd, STDOUT_FILENO) || io_is_same_file(fd, STDERR_FILENO))
        report_unreadable_input(driver, "skipped: the input file is also stdout or stderr");
    else
        process_rows(driver, row_reader_init_fd(fd, prepare_to_block));
}

static void process_stdin(struct driver *driver)
{
    if (driver->is_stdin_aborted)
        return;
    if (isatty(STDIN_FILENO))
        print_error(
            "enter one job per line, for example: shelf 4 9 (Ctrl-D ends input; see limn --help)");
    driver->context.source_name = "stdin";
    process_fd(driver, STDIN_FILENO);
    driver->is_stdin_aborted = !driver->reader.is_at_eof;
}

static void process_file(struct driver *driver, const char *path)
{
    driver->context.source_name = escape_string(path);
    prepare_to_block(); /* Opening a FIFO blocks until it has a writer. */
    zerocopy_close_descriptors();
    int fd = open(path, O_RDONLY);
    if (fd < 0) {
        report_unreadable_input(driver, strerror(errno));
        return;
    }
    process_fd(driver, fd);
    (void)close(fd);
}

struct run_stats driver_run(const struct options *options, const struct mode *mode)
{
    struct driver driver = {.mode = mode, .context.options = &options->mode_options};
    char *const *input_paths = options->mode_options.input_paths;
    size_t input_path_count = options->mode_options.input_path_count;
    /* The -e arguments form one input: line numbers continue, and a fatal row aborts them all. */
    for (size_t i = 0; i < options->job_argument_count && !driver.stats.has_input_error; i++)
        process_string(&driver, "-e", options->job_arguments[i], driver.reader.line_count);
    if (options->operand_job)
        process_string(&driver, "arguments", options->operand_job, 0);
    for (size_t i = 0; i < input_path_count; i++) {
        scratch_mark mark = scratch_get_mark();
        if (strcmp(input_paths[i], "-") == 0)
            process_stdin(&driver);
        else
            process_file(&driver, input_paths[i]);
        scratch_release(mark);
    }
    if (options->job_argument_count == 0 && !options->operand_job && input_path_count == 0)
        process_stdin(&driver);
    return driver.stats;
}
