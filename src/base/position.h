/* The offset, line and column of a byte in text that is read incrementally. */
#ifndef LIMN_POSITION_H
#define LIMN_POSITION_H

#include "base/string_view.h"

struct text_position {
    uint64_t offset;       /* 0-based, in bytes */
    uint64_t line, column; /* 1-based; columns count bytes */
};

constexpr struct text_position TEXT_POSITION_INIT = {.offset = 0, .line = 1, .column = 1};

/* Return the position of the byte after `text`, whose first byte is at `start`. */
struct text_position position_advance(struct text_position start, string_view text);

#endif
