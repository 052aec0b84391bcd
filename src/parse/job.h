/* The job parser. It checks the syntax of a row; plan/plan.h checks the window against the size. */
#ifndef LIMN_JOB_H
#define LIMN_JOB_H

#include "kinds/kind.h"

enum skip_origin { ORIGIN_START, ORIGIN_BEFORE_END, ORIGIN_BEFORE_ANCHOR };

struct job {
    const struct kind *kind;
    nat operands[OPERAND_COUNT_MAX];
    enum skip_origin skip_origin;
    nat skip;  /* in bytes: forward from the start, or backward from the end or the anchor */
    nat count; /* in bytes; 0 if the row has no count= */
};

/* Parse `row`, as row_read returns it, into `job`. Return nullptr on success, or an error message
 * in scratch memory. An empty row, a comment or a header succeeds, with `job->kind` nullptr. */
[[nodiscard]]
const char *job_parse(string_view row, struct job *job);

#endif
