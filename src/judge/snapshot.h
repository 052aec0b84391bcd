/* Copies of the expected and the actual output around a mismatch, for the excerpt. */
#ifndef LIMN_SNAPSHOT_H
#define LIMN_SNAPSHOT_H

#include "judge/checker.h"

struct snapshot {
    string_view text;     /* in scratch memory */
    const char *mismatch; /* in `text`, or at its end; nullptr if there is no snapshot */
    uint64_t line_number; /* of `mismatch` */
    bool starts_at_beginning, ends_at_eof;
};

struct snapshot_pair {
    struct snapshot expected, actual;
};

/* Copy both outputs around the mismatch in `verdict`, before either child of `comparison` is
 * finished. Read ahead in both pipes, but never wait for the solution. There is no snapshot of the
 * actual output if the mismatch has left the reader's history. */
struct snapshot_pair take_snapshots(struct comparison *comparison, struct verdict verdict);

#endif
