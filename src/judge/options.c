#include "judge/options.h"

#include "judge/suites.h"
#include "process/timer.h"

#include "base/error.h"
#include "base/quote.h"

#include <getopt.h>
#include <limits.h>

enum { OPTION_VERSION = UCHAR_MAX + 1 };

/* "+" stops at the first operand, so that COMMAND keeps its own options. */
static const char short_options[] = "+:t:xvh";
static const struct option long_options[] = {
    {"timeout", required_argument, nullptr, 't'},
    {"fail-fast", no_argument, nullptr, 'x'},
    {"verbose", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, OPTION_VERSION},
    {},
};

const char *format_judge_help(const char *program_name)
{
    return scratch_printf(
        "Usage: %s [OPTION]... SUITE|JOB_FILE [--] COMMAND [ARG...]\n"
        "Run COMMAND once for each job, with the job's operands on stdin, and compare\n"
        "its output with limn's picture. SUITE is " SUITE_NAMES ". A JOB_FILE has\n"
        "one job per line, such as 'go Q16'; - means stdin.\n"
        "\n"
        "  -t, --timeout=SECONDS  limit each job's time (default: $TIME_LIMIT, or %u)\n"
        "  -x, --fail-fast        stop after the first failure\n"
        "  -v, --verbose          print every job with its time, and every difference\n"
        "  -h, --help             print this help\n"
        "      --version          print the version\n"
        "\n"
        "Exit status: 0 if every job passed, 1 if one failed, 2 on an error.\n"
        "Example: %s -x go python3 mine.py\n"
        "See limn-judge(1) for the rules, and for adapters to other input formats.",
        program_name, TIMEOUT_SECONDS_DEFAULT, program_name);
}

static const char *quote_argument(const char *argument)
{
    return quote_truncated(sv_wrap_cstr(argument));
}

[[noreturn]]
static void die_usage_error(const struct judge_options *options, const char *error_message)
{
    die(scratch_printf("%s (see %s --help)", error_message, options->program_name));
}

/* Apply the getopt_long result `code`, which came from the element `argument` of argv. */
static void apply_option(struct judge_options *options, int code, const char *argument)
{
    switch (code) {
    case 't':
        options->timeout_seconds = parse_timeout("--timeout", optarg);
        break;
    case 'x':
        options->should_fail_fast = true;
        break;
    case 'v':
        options->is_verbose = true;
        break;
    case 'h':
        options->action = JUDGE_ACTION_HELP;
        break;
    case OPTION_VERSION:
        options->action = JUDGE_ACTION_VERSION;
        break;
    case ':':
        die_usage_error(options,
                        scratch_printf("option %s requires an argument", quote_argument(argument)));
    default:
        die_usage_error(options, scratch_printf("invalid option %s", quote_argument(argument)));
    }
}

/* `operands` ends with nullptr. */
static void set_operands(struct judge_options *options, const char *const *operands)
{
    options->job_source = *operands++;
    if (!options->job_source)
        die_usage_error(options, "missing SUITE or JOB_FILE");
    if (*operands && strcmp(*operands, "--") == 0)
        operands++;
    else if (*operands && **operands == '-')
        die_usage_error(options, scratch_printf("invalid COMMAND %s: options must precede %s",
                                                quote_argument(*operands),
                                                quote_argument(options->job_source)));
    if (!*operands)
        die_usage_error(options, "missing COMMAND");
    options->solution_argv = operands;
}

static const char *get_program_name(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : nullptr;
    const char *name = slash ? slash + 1 : path;
    return name && *name != '\0' ? escape_string(name) : "limn-judge";
}

struct judge_options parse_judge_options(int argc, char **argv)
{
    struct judge_options options = {.program_name = get_program_name(argv[0])};
    set_program_name(options.program_name);
    while (optind < argc) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, short_options, long_options, nullptr);
        if (code == -1)
            break;
        apply_option(&options, code, argument);
        if (options.action != JUDGE_ACTION_RUN)
            return options;
    }
    set_operands(&options, (const char *const *)argv + (optind < argc ? optind : argc));
    if (options.timeout_seconds == 0)
        options.timeout_seconds = get_timeout_from_env();
    return options;
}
