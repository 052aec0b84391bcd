/* UTF-8 decoding, whatever the user's locale is. */
#ifndef LIMN_UTF8_H
#define LIMN_UTF8_H

#include "base/string_view.h"

/* Decode the first character of the nonempty `input` into `character`. Return its length in bytes,
 * or 0 if it is invalid, incomplete or NUL. Sets LC_CTYPE at the first non-ASCII byte. */
size_t utf8_decode(string_view input, wchar_t *character);

/* Return whether `input`, which must contain no NUL, is valid UTF-8. */
bool utf8_is_valid(string_view input);

#endif
