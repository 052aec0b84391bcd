/* Escaping of user-supplied text for display: each byte of a control character, an invisible
 * character or invalid UTF-8 becomes \xNN. Results are valid until scratch memory is released. */
#ifndef LIMN_QUOTE_H
#define LIMN_QUOTE_H

#include "base/string_view.h"

/* Return all of `string`, such as a file name, escaped and without quotes. */
const char *escape_string(const char *string);

/* Return `input` escaped and in single quotes. Characters that start after its first 40 bytes are
 * replaced with "...". */
[[gnu::cold, gnu::noinline]]
const char *quote_truncated(string_view input);

/* Return `byte` escaped and in single quotes. LF and CR become '\n' and '\r'. */
const char *quote_byte(char byte);

/* Return "NAME: REASON", where NAME is `name` escaped and REASON is strerror(errno). */
const char *format_errno_message(const char *name);

#endif
