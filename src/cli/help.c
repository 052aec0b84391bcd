#include "cli/help.h"

#include "kinds/kind.h"

/* The help must fit a terminal of 80 columns and 24 lines, including one line for the prompt. */
static const char help_header[] =
    "Usage: limn [OPTION]... [FILE... | JOB]\n"
    "Draw one ASCII picture for JOB, or for each line of the FILEs or of stdin:\n";

static const char help_footer[] =
    "A job may end with skip=N and count=N, to draw only those bytes. N accepts a\n"
    "K, M, G or T suffix; skip also accepts end-N and, for bezout, pair or pair-N.\n"
    "\n"
    "  -e, --job=JOB         run JOB; may be repeated\n"
    "  -d, --delimiter=TEXT  end each picture with TEXT, not \\n\\n\n"
    "  -z, --zero            end each picture with NUL\n"
    "  -l, --label           label output with its job; with --info, its location\n"
    "      --placeholder     print an empty record or size for an invalid job\n"
    "      --size            print each job's size in bytes\n"
    "      --info            print each job's metadata as JSON\n"
    "      --write=DIR       write each job to a fixture file in DIR\n"
    "      --prune           with --write, also remove stale fixture files\n"
    "      --check=DIR       compare each job with its fixture file in DIR\n"
    "      --strict          with --check, also fail on stale fixture files\n"
    "      --progress[=WHEN] show progress: auto, always or never\n"
    "  -h, --help, --version\n"
    "Example: limn bezout 19 15 skip=pair-5 count=12\n"
    "Manual: limn(1). To test your own solution to a puzzle, see limn-judge(1).\n";

const char *format_help(void)
{
    const char *help = help_header;
    for (const struct kind *const *kind = kinds; *kind; kind++)
        help = scratch_printf("%s  %-18s %s\n", help, format_kind_usage(*kind), (*kind)->summary);
    return scratch_printf("%s%s", help, help_footer);
}
