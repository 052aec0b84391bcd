/* The mode interface: the callbacks through which a run processes its jobs. */
#ifndef LIMN_MODE_H
#define LIMN_MODE_H

#include "plan/plan.h"

struct mode_options {
    const char *fixture_directory; /* the argument of --write or --check */
    char *const *input_paths;      /* the job files; "-" is stdin */
    size_t input_path_count;
    string_view delimiter;
    bool has_labels;       /* --label */
    bool has_placeholders; /* --placeholder */
    bool is_strict;        /* --strict */
    bool should_prune;     /* --prune */
};

/* Totals over all inputs. */
struct run_stats {
    uint64_t valid_job_count, invalid_job_count;
    bool has_input_error; /* an input was unreadable, or a fatal row aborted it */
};

/* Return whether an unreferenced fixture is known to be stale. An invalid or unread job could have
 * referenced any file, and an input with no job is probably the wrong input. */
static inline bool can_detect_stale_fixtures(const struct run_stats *stats)
{
    return stats->valid_job_count > 0 && stats->invalid_job_count == 0 && !stats->has_input_error;
}

/* The options and the source location of the current row. */
struct job_context {
    const struct mode_options *options;
    const char *source_name; /* already escaped for printing */
    uint64_t line_number;
};

enum picture_destination { DESTINATION_NONE, DESTINATION_STDOUT, DESTINATION_FIXTURES };

/* Every callback but `process_job` may be nullptr. */
struct mode {
    enum picture_destination destination;
    bool is_size_only;          /* plans need only a length and a canonical form */
    const char *no_job_message; /* printed if the input has no job; nullptr if that is no error */
    /* Called before any input is read. */
    void (*begin_run)(const struct mode_options *options);
    /* Called with the `plan` of each valid job. */
    void (*process_job)(const struct job_context *context, const struct plan *plan);
    /* Called for each invalid job, after `error_message` has been printed on stderr. */
    void (*process_invalid_job)(const struct job_context *context, const char *error_message);
    /* Called after the last input. Return the minimum exit status of the run. */
    enum exit_status (*end_run)(const struct mode_options *options, const struct run_stats *stats);
};

extern const struct mode draw_mode, size_mode, info_mode, write_mode, check_mode;

#endif
