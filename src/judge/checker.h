/* The checker: decides whether a solution's output matches the expected picture. */
#ifndef LIMN_CHECKER_H
#define LIMN_CHECKER_H

#include "process/comparison.h"

enum compare_mode {
    /* Accept the picture with an optional final line terminator. A terminator is LF or CRLF. */
    COMPARE_EXACT,
    /* Also ignore whitespace-only lines before and after the picture; trailing spaces, tabs and
     * CRs; and an indent of spaces and tabs that is identical on every line. */
    COMPARE_IGNORE_WHITESPACE,
};

/* The number of bytes of an indent that are stored. A longer indent must repeat the last one. */
constexpr size_t INDENT_CAPACITY = 1 * MIB;

enum verdict_code {
    VERDICT_ACCEPTED,
    VERDICT_BYTE_MISMATCH,
    VERDICT_INDENT_MISMATCH,
    VERDICT_INDENT_OVERFLOW, /* the indent varies after its first INDENT_CAPACITY bytes */
};

struct verdict {
    enum verdict_code code;
    struct text_position position; /* of the mismatch in the actual output, unless accepted */
    uint64_t expected_line;        /* the number of the corresponding line of the picture */
    int expected, actual;          /* the bytes at `position`; either may be EOF */
};

/* Read the actual output of `comparison` up to EOF or the first mismatch under `mode`, and return
 * the verdict. The expected output must have no final newline, no empty line, and no leading or
 * trailing whitespace on any line. */
[[nodiscard]]
struct verdict check_output(struct comparison *comparison, enum compare_mode mode);

#endif
