/* Parsing of the --delimiter argument, whose escape sequences are those of a printf(1) format. */
#ifndef LIMN_DELIMITER_H
#define LIMN_DELIMITER_H

#include "base/string_view.h"

/* Decode the escape sequences in `argument`, and point `*delimiter` at the result, in scratch
 * memory. Return nullptr on success, or an error message if an escape sequence is invalid. */
[[nodiscard]]
const char *delimiter_parse(const char *argument, string_view *delimiter);

#endif
