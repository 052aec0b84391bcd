#include "base/quote.h"

#include "base/scratch.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <wchar.h>

constexpr size_t QUOTED_LENGTH_MAX = 40;
constexpr size_t ESCAPE_LENGTH = sizeof "\\xNN" - 1;

/* Return the byte length of the first character of `input`, or 0 if it is invisible or invalid. */
static size_t measure_visible_char(string_view input)
{
    wchar_t character = 0;
    size_t length = utf8_decode(input, &character);
    return length > 0 && wcwidth(character) > 0 ? length : 0;
}

/* Remove from `remaining` the characters that start in its first `prefix_length` bytes, and return
 * them escaped. */
static const char *escape_prefix(string_view *remaining, size_t prefix_length)
{
    size_t capacity = ESCAPE_LENGTH * prefix_length + 1;
    char *escaped = scratch_alloc(capacity);
    size_t escaped_length = 0;
    for (const char *prefix_end = remaining->bytes + prefix_length;
         remaining->bytes < prefix_end;) {
        size_t length = measure_visible_char(*remaining);
        if (length > 0) {
            memcpy(escaped + escaped_length, remaining->bytes, length);
            escaped_length += length;
        } else {
            (void)snprintf(escaped + escaped_length, capacity - escaped_length, "\\x%02X",
                           (unsigned char)remaining->bytes[0]);
            escaped_length += ESCAPE_LENGTH;
            length = 1;
        }
        *remaining = sv_remove_prefix(*remaining, length);
    }
    escaped[escaped_length] = '\0';
    return escaped;
}

const char *escape_string(const char *string)
{
    string_view remaining = sv_wrap_cstr(string);
    return escape_prefix(&remaining, remaining.length);
}

const char *quote_truncated(string_view input)
{
    const char *prefix = escape_prefix(&input, min_size(input.length, QUOTED_LENGTH_MAX));
    return scratch_printf("'%s%s'", prefix, input.length > 0 ? "..." : "");
}

const char *quote_byte(char byte)
{
    if (byte == '\n')
        return "'\\n'";
    return byte == '\r' ? "'\\r'" : quote_truncated((string_view){&byte, 1});
}

const char *format_errno_message(const char *name)
{
    int saved_errno = errno;
    const char *escaped_name = escape_string(name);
    return scratch_printf("%s: %s", escaped_name, strerror(saved_errno));
}
