/* The excerpt on stderr that shows a wrong answer next to the expected picture. */
#ifndef LIMN_EXCERPT_H
#define LIMN_EXCERPT_H

#include "judge/snapshot.h"

/* Print the lines of each snapshot around its mismatch, with a caret. Print nothing if a snapshot
 * is missing. */
void print_excerpt(const struct snapshot_pair *snapshots);

#endif
