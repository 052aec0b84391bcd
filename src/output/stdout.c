#include "output/stdout.h"

#include "base/error.h"
#include "base/status_line.h"
#include "nat/digits.h"

#include <sys/stat.h>
#include <unistd.h>

struct write_sink stdout_sink;
static bool is_shared_with_stderr; /* stdout is a terminal, or the same file as stderr */

void stdout_open(void)
{
    stdout_sink = write_sink_init(STDOUT_FILENO, "standard output");
    is_shared_with_stderr = S_ISCHR(stdout_sink.file_mode)
                                ? isatty(stdout_sink.fd)
                                : io_is_same_file(stdout_sink.fd, STDERR_FILENO);
    (void)stream_set_sink(&stdout_sink.sink);
    set_error_flush_hook(stream_flush);
}

void stdout_close(void)
{
    stream_flush();
    if (close(stdout_sink.fd) != 0)
        die_write_error(stdout_sink.name);
}

void stdout_append_number(nat number)
{
    char stack_buffer[KIB]; /* avoids an allocation for typical numbers */
    scratch_mark mark = scratch_get_mark();
    size_t digit_count_max = nat_get_max_digit_count(number);
    char *digits =
        digit_count_max <= sizeof stack_buffer ? stack_buffer : scratch_alloc(digit_count_max);
    stream_append(sv_make_range(digits, nat_write_decimal(digits, number)));
    scratch_release(mark);
}

/* The reader of a pipe may print to the terminal too, so for a pipe erase the status line if that
 * does not block. */
void stdout_print_line(const char *line)
{
    stream_flush();
    if (!S_ISREG(stdout_sink.file_mode))
        status_line_erase();
    bool is_written = is_shared_with_stderr ? status_line_print(stdout_sink.fd, nullptr, line)
                                            : io_write_line(stdout_sink.fd, nullptr, line);
    if (!is_written)
        die_write_error(stdout_sink.name);
}
