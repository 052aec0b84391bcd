/* Splits a row into fields, removing whitespace, separators, quotes and comments. */
#ifndef LIMN_TOKENIZER_H
#define LIMN_TOKENIZER_H

#include "base/string_view.h"

struct tokenizer {
    const char *cursor, *end;
    unsigned separator_mask;       /* a set of `enum byte_class` bits; see tokenizer.c */
    char fast_path_separator;      /* the byte between fields on the fast path, or NUL */
    bool can_no_break_space_group; /* whether a no-break space can group digits in this row */
    bool can_space_group;          /* whether a space can: only in a cell between two tabs */
    bool is_hash_literal;          /* if set, '#' does not start a comment */
    const char *comment;         /* the '#' of the row's comment, or nullptr if none is found yet */
    const char *commented_field; /* the start of the field that contains that '#' */
    /* The last field that followed an empty cell, in a row separated by commas or semicolons. */
    const char *field_after_empty_cell;
};

/* Initialize `tokenizer` and return the first field of `row`. A line terminator or NUL must follow
 * `row` in memory. */
string_view tokenizer_init(struct tokenizer *tokenizer, string_view row);

/* Like tokenizer_init, but disable the fast path for every field of `row`. */
string_view tokenizer_init_slow(struct tokenizer *tokenizer, string_view row);

/* Return the next nonempty field, or an empty view at the end of the row. An incorrectly quoted
 * field keeps its quotes, so that it cannot parse as a valid one. */
string_view tokenizer_read_field(struct tokenizer *tokenizer);

/* Return whether a cell separator precedes the next field. That is the row's comma or semicolon, or
 * a tab in a whitespace-separated row. */
bool tokenizer_is_at_cell_end(struct tokenizer tokenizer);

/* Return a tokenizer for the same row from `start` that reads whole cells: neither a space nor a
 * comment ends a field. */
struct tokenizer tokenizer_make_cell_reader(const struct tokenizer *tokenizer, const char *start);

/* Return whether a cell separator follows `tokenizer->comment`, which must not be nullptr. The
 * first field must have been read, because that selects the row's separator. */
bool tokenizer_has_separator_after_comment(const struct tokenizer *tokenizer);

/* Return a cell reader for the cells after the one that contains `tokenizer->comment`. */
struct tokenizer tokenizer_skip_comment_cell(const struct tokenizer *tokenizer);

#endif
