/* U+00A0 in UTF-8. Job files treat it as a space, except where it groups digits. */
#ifndef LIMN_NO_BREAK_SPACE_H
#define LIMN_NO_BREAK_SPACE_H

#include <stddef.h>

#define NO_BREAK_SPACE "\xC2\xA0"
constexpr unsigned char NO_BREAK_SPACE_FIRST_BYTE = 0xC2;
constexpr size_t NO_BREAK_SPACE_SIZE = sizeof NO_BREAK_SPACE - 1;

/* Return whether `bytes` starts with a no-break space. Read bytes[1] only if bytes[0] matches. */
static inline bool is_no_break_space(const char *bytes)
{
    return bytes[0] == NO_BREAK_SPACE[0] && bytes[1] == NO_BREAK_SPACE[1];
}

#endif
