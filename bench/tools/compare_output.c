/* compare-output BYTE_LIMIT TIMEOUT_SECONDS LIMN_COMMAND USER_COMMAND
 *
 * Compare the first BYTE_LIMIT bytes of the output of two shell commands.
 *
 * Print one line. It starts with the number of bytes that matched, which may be small if
 * USER_COMMAND timed out. If USER_COMMAND failed or the outputs differ, a message follows. */
#include "process/comparison.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Advance `comparison` to the first mismatch, and return true. Return false if both outputs end, or
 * `byte_limit` bytes match, first. */
static bool advance_to_mismatch(struct comparison *comparison, uint64_t byte_limit)
{
    uint64_t remaining_bytes = byte_limit;
    while (remaining_bytes > 0) {
        if (peek_expected(comparison) != peek_actual(comparison))
            return true;
        if (peek_expected(comparison) == EOF)
            break;
        remaining_bytes -= skip_common_prefix(comparison, remaining_bytes);
    }
    return false;
}

static void print_mismatch(struct comparison *comparison, struct text_position position)
{
    (void)printf(" mismatch at offset %" PRIu64 " (line %" PRIu64 ", column %" PRIu64 "): ",
                 position.offset, position.line, position.column);
    (void)printf("expected %s, found %s",
                 format_byte_or_eof(peek_expected(comparison), "end of output"),
                 format_byte_or_eof(peek_actual(comparison), "end of output"));
}

int main(int argc, char **argv)
{
    set_program_name("compare-output");
    if (argc != 5)
        die("usage: compare-output BYTE_LIMIT TIMEOUT_SECONDS LIMN_COMMAND USER_COMMAND");
    uint64_t byte_limit = strtoull(argv[1], nullptr, 10);
    double timeout_seconds = strtod(argv[2], nullptr);

    static struct comparison comparison;
    struct subprocess *limn = &comparison.expected.child;
    struct subprocess *user_command = &comparison.actual.child;
    comparison_init(&comparison);
    subprocess_start_shell(limn, argv[3], 0);
    subprocess_start_shell(user_command, argv[4], timeout_seconds);
    bool has_mismatch = advance_to_mismatch(&comparison, byte_limit) && !user_command->timed_out;
    struct text_position position = get_actual_position(&comparison);

    (void)subprocess_finish(limn, true);
    (void)printf("%" PRIu64, position.offset);
    if (!subprocess_finish(user_command, !comparison.actual.is_at_eof))
        (void)printf(" the command failed with status %d after %" PRIu64 " bytes",
                     subprocess_get_shell_status(user_command), position.offset);
    else if (has_mismatch)
        print_mismatch(&comparison, position);
    return putchar('\n') == EOF ? EXIT_STATUS_FAILURE : EXIT_STATUS_SUCCESS;
}
