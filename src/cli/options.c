#include "cli/options.h"

#include "base/error.h"
#include "base/quote.h"
#include "base/scratch.h"
#include "cli/delimiter.h"
#include "cli/operands.h"

#include <getopt.h>
#include <limits.h>

/* getopt_long codes of the options that have no short form. */
enum {
    OPTION_SIZE = UCHAR_MAX + 1,
    OPTION_INFO,
    OPTION_WRITE,
    OPTION_CHECK,
    OPTION_STRICT,
    OPTION_PRUNE,
    OPTION_PLACEHOLDER,
    OPTION_PROGRESS,
    OPTION_VERSION
};

static const char short_options[] = ":e:d:zlh";
static const struct option long_options[] = {
    {"job", required_argument, nullptr, 'e'},
    {"delimiter", required_argument, nullptr, 'd'},
    {"zero", no_argument, nullptr, 'z'},
    {"label", no_argument, nullptr, 'l'},
    {"placeholder", no_argument, nullptr, OPTION_PLACEHOLDER},
    {"size", no_argument, nullptr, OPTION_SIZE},
    {"info", no_argument, nullptr, OPTION_INFO},
    {"write", required_argument, nullptr, OPTION_WRITE},
    {"check", required_argument, nullptr, OPTION_CHECK},
    {"strict", no_argument, nullptr, OPTION_STRICT},
    {"prune", no_argument, nullptr, OPTION_PRUNE},
    {"progress", optional_argument, nullptr, OPTION_PROGRESS},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, OPTION_VERSION},
    {},
};

static const char *const mode_option_names[] = {
    [MODE_SIZE] = "--size",
    [MODE_INFO] = "--info",
    [MODE_WRITE] = "--write",
    [MODE_CHECK] = "--check",
};

[[noreturn]]
static void die_usage_error(const char *error_message)
{
    die(scratch_printf("%s (see limn --help)", error_message));
}

static string_view parse_delimiter(const char *argument)
{
    string_view delimiter;
    const char *error_message = delimiter_parse(argument, &delimiter);
    if (error_message)
        die_usage_error(error_message);
    return delimiter;
}

/* Parse the optional `argument` of --progress; nullptr means "always". */
static enum progress_policy parse_progress_policy(const char *argument)
{
    if (!argument || strcmp(argument, "always") == 0)
        return PROGRESS_ALWAYS;
    if (strcmp(argument, "never") == 0)
        return PROGRESS_NEVER;
    if (strcmp(argument, "auto") != 0)
        die_usage_error(
            scratch_printf("invalid --progress argument %s: expected auto, always or never",
                           quote_truncated(sv_wrap_cstr(argument))));
    return PROGRESS_AUTO;
}

/* Return `argument`, or exit with a usage error if it is empty. */
static const char *require_nonempty(const char *argument, const char *option,
                                    const char *metavariable)
{
    if (*argument == '\0')
        die_usage_error(
            scratch_printf("invalid %s argument '': expected a nonempty %s", option, metavariable));
    return argument;
}

static void set_mode(struct options *options, enum mode_id mode)
{
    if (options->mode != MODE_DRAW && options->mode != mode)
        die_usage_error(scratch_printf("%s and %s are mutually exclusive",
                                       mode_option_names[options->mode], mode_option_names[mode]));
    options->mode = mode;
}

/* Store optarg as the fixture directory. Reject a separate argument that starts with "-": in
 * `--write -e JOB`, the user omitted DIR. Reject a leading "~", which the shell does not expand in
 * `--write=~/golden`. */
static void set_fixture_directory(struct options *options, const char *last_argument)
{
    const char *option = mode_option_names[options->mode];
    if (optarg == last_argument && *optarg == '-')
        die_usage_error(
            scratch_printf("invalid %s argument %s: expected a DIR, not an option, as in %s=golden",
                           option, quote_truncated(sv_wrap_cstr(optarg)), option));
    if (*optarg == '~')
        die_usage_error(scratch_printf("invalid %s argument %s: the shell did not expand the ~; "
                                       "expected %s=\"$HOME/DIR\", or ./~ for a directory named ~",
                                       option, quote_truncated(sv_wrap_cstr(optarg)), option));
    options->mode_options.fixture_directory = require_nonempty(optarg, option, "DIR");
}

/* Exit with a usage error for `option_code`, which is ':' or '?' from getopt_long. getopt's own
 * messages would print control characters unescaped. */
[[noreturn]]
static void die_invalid_option(int option_code, const char *last_argument)
{
    if (option_code == ':')
        die_usage_error(scratch_printf("option %s requires an argument",
                                       quote_truncated(sv_wrap_cstr(last_argument))));
    for (const struct option *option = long_options; option->name; option++)
        if (option->val == optopt)
            die_usage_error(
                scratch_printf("option '--%s' does not accept an argument", option->name));
    const char *option_text = optopt == 0 ? last_argument : scratch_printf("-%c", optopt);
    die_usage_error(scratch_printf("unknown or ambiguous option %s",
                                   quote_truncated(sv_wrap_cstr(option_text))));
}

/* Apply the option that getopt_long returned as `option_code`. `last_argument` is the element of
 * argv that precedes optind. */
static void apply_option(struct options *options, int option_code, const char *last_argument)
{
    switch (option_code) {
    case 'e':
        options->job_arguments[options->job_argument_count++] =
            require_nonempty(optarg, "-e", "JOB");
        break;
    case 'd':
        options->mode_options.delimiter = parse_delimiter(optarg);
        break;
    case 'z':
        options->mode_options.delimiter = (string_view){"\0", 1};
        break;
    case 'l':
        options->mode_options.has_labels = true;
        break;
    case OPTION_PLACEHOLDER:
        options->mode_options.has_placeholders = true;
        break;
    case OPTION_SIZE:
        set_mode(options, MODE_SIZE);
        break;
    case OPTION_INFO:
        set_mode(options, MODE_INFO);
        break;
    case OPTION_WRITE:
        set_mode(options, MODE_WRITE);
        set_fixture_directory(options, last_argument);
        break;
    case OPTION_CHECK:
        set_mode(options, MODE_CHECK);
        set_fixture_directory(options, last_argument);
        break;
    case OPTION_STRICT:
        options->mode_options.is_strict = true;
        break;
    case OPTION_PRUNE:
        options->mode_options.should_prune = true;
        break;
    case OPTION_PROGRESS:
        options->progress_policy = parse_progress_policy(optarg);
        break;
    case 'h':
        options->action = ACTION_HELP;
        break;
    case OPTION_VERSION:
        options->action = ACTION_VERSION;
        break;
    default:
        die_invalid_option(option_code, last_argument);
    }
}

static void validate_mode_options(const struct options *options)
{
    const char *mode_option = mode_option_names[options->mode];
    if (options->mode_options.delimiter.bytes && options->mode != MODE_DRAW)
        die_usage_error(
            scratch_printf("--delimiter and --zero cannot be used with %s", mode_option));
    if (options->mode_options.has_labels &&
        (options->mode == MODE_WRITE || options->mode == MODE_CHECK))
        die_usage_error(scratch_printf("--label cannot be used with %s", mode_option));
    if (options->mode_options.has_placeholders && options->mode != MODE_DRAW &&
        options->mode != MODE_SIZE)
        die_usage_error(scratch_printf("--placeholder cannot be used with %s", mode_option));
    if (options->mode_options.is_strict && options->mode != MODE_CHECK)
        die_usage_error("--strict requires --check");
    if (options->mode_options.should_prune && options->mode != MODE_WRITE)
        die_usage_error("--prune requires --write");
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {.job_arguments =
                                  scratch_alloc((size_t)argc * sizeof *options.job_arguments)};
    for (int option_code;
         (option_code = getopt_long(argc, argv, short_options, long_options, nullptr)) != -1;) {
        /* After a missing option argument, musl's optind exceeds argc. */
        apply_option(&options, option_code, argv[(optind < argc ? optind : argc) - 1]);
        if (options.action != ACTION_RUN)
            return options;
    }
    validate_mode_options(&options);
    if (!options.mode_options.delimiter.bytes)
        options.mode_options.delimiter = sv_wrap_cstr(options.mode == MODE_SIZE ? "\n" : "\n\n");
    size_t operand_count = optind < argc ? (size_t)(argc - optind) : 0; /* argc can be 0 */
    options.operand_job = join_job_operands(argv + optind, operand_count);
    options.mode_options.input_paths = argv + optind;
    options.mode_options.input_path_count = options.operand_job ? 0 : operand_count;
    return options;
}
