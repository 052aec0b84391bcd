/* Command-line parsing. */
#ifndef LIMN_OPTIONS_H
#define LIMN_OPTIONS_H

#include "modes/mode.h"

enum action { ACTION_RUN, ACTION_HELP, ACTION_VERSION };
enum mode_id { MODE_DRAW, MODE_SIZE, MODE_INFO, MODE_WRITE, MODE_CHECK };
enum progress_policy { PROGRESS_AUTO, PROGRESS_ALWAYS, PROGRESS_NEVER };

struct options {
    enum action action;
    enum mode_id mode;
    enum progress_policy progress_policy;
    struct mode_options mode_options;
    const char **job_arguments; /* the arguments of -e, in scratch memory */
    size_t job_argument_count;
    const char *operand_job; /* the joined operands if they form a job, or nullptr */
};

/* Parse the `argc` arguments in `argv`, and return the options, which point into `argv`. Parsing
 * stops at --help or --version. Exit with status 2 on a usage error. */
struct options options_parse(int argc, char **argv);

#endif
