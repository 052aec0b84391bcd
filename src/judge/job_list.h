/* The jobs of a suite or a job file, parsed from the output of `limn --info --label`. Only limn
 * opens the file, and it reports invalid jobs and read errors on stderr. */
#ifndef LIMN_JOB_LIST_H
#define LIMN_JOB_LIST_H

#include "process/subprocess.h"

#include <stdio.h>

struct job_list {
    struct subprocess limn;
    FILE *json_stream;    /* limn's stdout: one JSON object per line */
    char *json_line;      /* getline's buffer */
    size_t json_capacity; /* of `json_line`, in bytes */
    const char *source_name;
    bool is_shadowing_suite; /* the source is a file that has the name of a suite */
};

/* The strings are escaped for printing, and are in scratch memory. */
struct listed_job {
    const char *canonical; /* nullptr for an invalid job */
    const char *source_name, *line_number;
};

/* Run the executable `limn_path` on `source`, and initialize `list`. `source` is "-" for stdin, the
 * path of a job file, or else the name of a suite. Return false and set errno if limn cannot be
 * started. */
[[nodiscard]]
bool job_list_open(struct job_list *list, const char *limn_path, const char *source);

/* Store the next job of `list` in `job`. Return false at EOF. */
bool job_list_read(struct job_list *list, struct listed_job *job);

/* Release `list`, and kill limn unless the list was read to EOF. Return false if limn reached the
 * end of the list because of an error. */
[[nodiscard]]
bool job_list_close(struct job_list *list);

#endif
