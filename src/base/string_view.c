#include "base/string_view.h"

#include "base/scratch.h"

#include <stdarg.h>
#include <stdio.h>

size_t find_mismatch(const char *a, const char *b, size_t length)
{
    constexpr size_t WORD_SIZE = sizeof(uint64_t);
    if (memcmp(a, b, length) == 0)
        return length;
    size_t offset = 0;
    while (offset + WORD_SIZE <= length && memcmp(a + offset, b + offset, WORD_SIZE) == 0)
        offset += WORD_SIZE;
    while (a[offset] == b[offset])
        offset++;
    return offset;
}

const char *scratch_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = scratch_alloc(size);
    va_start(arguments, format);
    (void)vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}
