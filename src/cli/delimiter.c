#include "cli/delimiter.h"

#include "base/quote.h"
#include "base/scratch.h"

#include <limits.h>
#include <stdlib.h>

/* Advance `*cursor` over at most `length_max` (3 or fewer) characters that are in `digit_set`.
 * Return their value in `base`, or -1 if there are none. */
static long consume_number(const char **cursor, const char *digit_set, int base, size_t length_max)
{
    char digits[4] = {};
    size_t length = min_size(length_max, strspn(*cursor, digit_set));
    memcpy(digits, *cursor, length);
    *cursor += length;
    return length > 0 ? strtol(digits, nullptr, base) : -1;
}

/* Advance `*cursor`, which follows a backslash, over the rest of the escape sequence. Return the
 * sequence's value, or -1 if it is invalid. */
static long consume_escape(const char **cursor)
{
    static const char escape_letters[] = "abfnrtv\\";
    static const char escape_values[] = "\a\b\f\n\r\t\v\\";
    const char *letter = **cursor != '\0' ? strchr(escape_letters, **cursor) : nullptr;
    if (!letter && **cursor != 'x')
        return consume_number(cursor, "01234567", 8, 3);
    ++*cursor;
    return letter ? escape_values[letter - escape_letters]
                  : consume_number(cursor, "0123456789abcdefABCDEF", 16, 2);
}

const char *delimiter_parse(const char *argument, string_view *delimiter)
{
    char *bytes = scratch_alloc(strlen(argument));
    size_t length = 0;
    for (const char *cursor = argument; *cursor != '\0';) {
        const char *start = cursor++;
        long value = *start == '\\' ? consume_escape(&cursor) : (unsigned char)*start;
        if (value < 0 || value > UCHAR_MAX)
            return scratch_printf("invalid escape sequence in --delimiter at %s: expected "
                                  "\\a \\b \\f \\n \\r \\t \\v \\\\, \\0 to \\377, or \\xHH",
                                  quote_truncated(sv_wrap_cstr(start)));
        bytes[length++] = (char)value;
    }
    *delimiter = (string_view){bytes, length};
    return nullptr;
}
