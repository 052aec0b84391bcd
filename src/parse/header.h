/* Header rows in spreadsheet exports. */
#ifndef LIMN_HEADER_H
#define LIMN_HEADER_H

#include "parse/tokenizer.h"

/* Return whether a row lists column names, or is `sep=` and a separator. `tokenizer` has just read
 * the row's `first_field`. */
bool is_header_row(string_view first_field, struct tokenizer tokenizer);

static inline bool is_kind_column_name(string_view field)
{
    return sv_equals_icase(field, "kind");
}

/* Return an error message if `row` is a header that lists a kind's operands out of order, and
 * nullptr otherwise. Columns are read by position, so such a header would swap the operands. */
[[nodiscard]]
const char *header_validate(string_view row);

#endif
