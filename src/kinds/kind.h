/* The interface that each kind of picture implements, and the table of kinds. */
#ifndef LIMN_KIND_H
#define LIMN_KIND_H

#include "nat/digits.h"
#include "nat/gcd.h"

constexpr size_t OPERAND_COUNT_MAX = 2;
constexpr size_t INFO_FIELD_COUNT_MAX = 5;
constexpr size_t ALIAS_COUNT_MAX = 3;

/* The syntax of an operand. Every operand is stored as a number. */
struct operand_type {
    /* Parse the nonempty `field` into `operand`. Return nullptr on success, or an "expected ..."
     * clause for the error message. */
    const char *(*parse)(string_view field, nat *operand);
    /* Write `operand` to `destination` in at most nat_get_max_digit_count(operand) bytes. Return
     * the end of the output. */
    char *(*format)(char *destination, nat operand);
};

/* The dimensions of a whole picture. */
struct geometry {
    const nat *operands;
    nat column_count, line_count;
    nat size;   /* in bytes; set by plan_init, not by `compute_geometry` */
    nat anchor; /* the offset that the kind's `anchor_name` refers to */
    /* Intermediate results of `compute_geometry`, for the kind's other functions. */
    union {
        struct divmod_result box_division; /* see compute_shelf_geometry */
        struct gcdext_result gcdext;       /* see compute_bezout_geometry */
    };
};

struct info_field {
    const char *key;
    nat value;
    bool is_negative;
};

struct kind {
    const char *name;
    const char *aliases[ALIAS_COUNT_MAX];         /* nullptr after the last */
    const char *operand_names[OPERAND_COUNT_MAX]; /* nullptr after the last */
    /* A spreadsheet column names an operand if it contains the operand's keyword. If that is
     * nullptr, as it must be for a name too short to search for, it must equal the name. */
    const char *column_keywords[OPERAND_COUNT_MAX];
    const struct operand_type *operand_type;
    const char *anchor_name; /* the NAME in skip=NAME-N, or nullptr */
    const char *summary;     /* for --help */

    /* Fill `geometry` from its operands. If `is_complete` is false, only `column_count` and
     * `line_count` are required. */
    void (*compute_geometry)(struct geometry *geometry, bool is_complete);
    /* Append `length` bytes of the picture to the stream, starting at `offset`. The range is inside
     * the picture, and `length` is less than NAT_SMALL_MAX. */
    void (*draw)(const struct geometry *geometry, nat offset, uint64_t length);
    /* Store this kind's additional --info fields in `fields`, and return their count. May be
     * nullptr. */
    size_t (*get_info_fields)(const struct geometry *geometry,
                              struct info_field fields[INFO_FIELD_COUNT_MAX]);
};

/* Positive decimal integers of any length. */
extern const struct operand_type positive_integer_type;

extern const struct kind shelf_kind, go_kind, bezout_kind;

/* All kinds, terminated by nullptr. */
extern const struct kind *const kinds[];

/* Return the kind that has `name` as its name or an alias, ignoring case, or nullptr. `name` must
 * not contain NUL. */
const struct kind *find_kind(string_view name);

static inline bool kind_has_operand(const struct kind *kind, size_t index)
{
    return index < OPERAND_COUNT_MAX && kind->operand_names[index] != nullptr;
}

/* Return the name and the operand names of `kind`, such as "shelf WIDTH BOOKS". */
const char *format_kind_usage(const struct kind *kind);

#endif
