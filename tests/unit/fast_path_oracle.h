/* Differential test of the fast paths in src/parse/tokenizer.c against its slow path. */
#ifndef FAST_PATH_ORACLE_H
#define FAST_PATH_ORACLE_H

#include "parse/tokenizer.h"
#include "tools/tool.h"

/* Abort unless both paths give the same fields and the same state for `row`. */
static inline void require_fast_path_matches_slow_path(string_view row)
{
    struct tokenizer fast;
    struct tokenizer slow;
    string_view actual = tokenizer_init(&fast, row);
    for (string_view expected = tokenizer_init_slow(&slow, row);;
         expected = tokenizer_read_field(&slow)) {
        REQUIRE(actual.bytes == expected.bytes && actual.length == expected.length);
        REQUIRE(fast.field_after_empty_cell == slow.field_after_empty_cell);
        REQUIRE(fast.comment == slow.comment && fast.commented_field == slow.commented_field);
        if (expected.length == 0)
            return;
        actual = tokenizer_read_field(&fast);
    }
}

#endif
