/* Classification of the operands: `limn go Q16` is a job, `limn shelf go bezout` is three files. */
#ifndef LIMN_OPERANDS_H
#define LIMN_OPERANDS_H

#include "base/common.h"

/* If the `operand_count` strings in `operands` form a job, return them joined by spaces, in scratch
 * memory. Return nullptr if they are file paths or `operand_count` is 0. */
const char *join_job_operands(char *const *operands, size_t operand_count);

#endif
