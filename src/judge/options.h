/* The judge's command line. */
#ifndef LIMN_JUDGE_OPTIONS_H
#define LIMN_JUDGE_OPTIONS_H

enum judge_action { JUDGE_ACTION_RUN, JUDGE_ACTION_HELP, JUDGE_ACTION_VERSION };

struct judge_options {
    enum judge_action action; /* unless JUDGE_ACTION_RUN, only `program_name` is valid */
    const char *program_name; /* the last component of argv[0], escaped for printing */
    const char *job_source;   /* the SUITE or JOB_FILE operand */
    const char *const *solution_argv;
    double timeout_seconds;
    bool should_fail_fast, is_verbose;
};

/* Parse `argv` and $TIME_LIMIT, and set the name that prefixes error messages. Exit with status 2
 * on a usage error. */
struct judge_options parse_judge_options(int argc, char **argv);

/* Return the text of --help, without its final newline, in scratch memory. */
const char *format_judge_help(const char *program_name);

#endif
