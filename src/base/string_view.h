/* Non-owning pointer-and-length strings, and ASCII character classes. */
#ifndef LIMN_STRING_VIEW_H
#define LIMN_STRING_VIEW_H

#include "base/common.h"

#include <assert.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
} string_view;

static inline string_view sv_wrap_cstr(const char *string)
{
    return (string_view){string, strlen(string)};
}

static inline string_view sv_make_range(const char *start, const char *end)
{
    return (string_view){start, (size_t)(end - start)};
}

static inline string_view sv_remove_prefix(string_view view, size_t byte_count)
{
    assert(byte_count <= view.length);
    return (string_view){view.bytes + byte_count, view.length - byte_count};
}

static inline bool sv_contains(string_view view, char byte)
{
    return memchr(view.bytes, byte, view.length) != nullptr;
}

/* Unlike tolower, this is independent of the locale, as job syntax must be. */
static inline char ascii_to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_ascii_byte(char c)
{
    return (unsigned char)c <= 0x7F;
}

static inline bool ascii_is_letter(char c)
{
    return ascii_to_lower(c) >= 'a' && ascii_to_lower(c) <= 'z';
}

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* If `view` starts with `prefix`, ignoring ASCII case, remove the prefix and return true. Otherwise
 * leave `view` unchanged and return false. */
static inline bool sv_skip_prefix_icase(string_view *view, const char *prefix)
{
    size_t length = strlen(prefix);
    if (view->length < length)
        return false;
    if (memcmp(view->bytes, prefix, length) != 0)
        for (size_t i = 0; i < length; i++)
            if (ascii_to_lower(view->bytes[i]) != ascii_to_lower(prefix[i]))
                return false;
    *view = sv_remove_prefix(*view, length);
    return true;
}

/* Return whether `view` contains the nonempty `substring`, ignoring ASCII case. */
static inline bool sv_contains_icase(string_view view, const char *substring)
{
    for (; view.length > 0; view = sv_remove_prefix(view, 1))
        if (sv_skip_prefix_icase(&view, substring))
            return true;
    return false;
}

/* Return whether `view`, which must contain no NUL, equals `string`. */
static inline bool sv_equals(string_view view, const char *string)
{
    size_t offset = 0;
    while (offset < view.length && view.bytes[offset] == string[offset])
        offset++;
    return offset == view.length && string[offset] == '\0';
}

/* Return whether `view` equals `string`, ignoring ASCII case. */
static inline bool sv_equals_icase(string_view view, const char *string)
{
    return sv_skip_prefix_icase(&view, string) && view.length == 0;
}

/* Return the offset of the first byte at which `a` and `b` differ, or `length` if their first
 * `length` bytes are equal. The running time is proportional to the result. */
size_t find_mismatch(const char *a, const char *b, size_t length);

/* Return the 64-bit FNV-1a hash of `view`. Long fixture names end in it, so it must not change. */
static inline uint64_t hash_fnv1a(string_view view)
{
    uint64_t hash = 0xcbf2'9ce4'8422'2325;
    for (size_t i = 0; i < view.length; i++)
        hash = (hash ^ (unsigned char)view.bytes[i]) * 0x100'0000'01b3;
    return hash;
}

/* Format as printf does, and return the NUL-terminated result in scratch memory. */
[[gnu::cold, gnu::noinline, gnu::format(printf, 1, 2)]]
const char *scratch_printf(const char *format, ...);

#endif
