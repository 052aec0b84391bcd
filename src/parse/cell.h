/* The quoting rules that the row reader and the tokenizer share.
 *
 * A quote at the start of a field opens a cell, and the next quote that is not doubled closes it. A
 * cell may span lines only if it has no space outside its quotes, as spreadsheets write it. */
#ifndef LIMN_CELL_H
#define LIMN_CELL_H

#include "base/string_view.h"

/* Search `content`, the bytes after an opening quote. Return a pointer to the closing quote or the
 * first NUL, whichever comes first, or to the end of `content` if it has neither. */
static inline const char *cell_find_closing_quote(string_view content)
{
    const char *cursor = content.bytes;
    for (const char *end = cursor + content.length; cursor < end && *cursor != '\0'; cursor++) {
        if (*cursor != '"')
            continue;
        if (cursor + 1 == end || cursor[1] != '"')
            break;
        cursor++;
    }
    return cursor;
}

/* Return whether `byte` is a cell separator, a line terminator or NUL (the end of the input): the
 * only bytes that a spreadsheet writes directly outside a quote. */
static inline bool is_cell_boundary(char byte)
{
    return strchr(",;\t\r\n", byte) != nullptr;
}

#endif
