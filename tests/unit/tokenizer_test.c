/* tokenizer_test ROW_COUNT
 * Compare the tokenizer's fast and slow paths on ROW_COUNT pseudorandom rows. Most separators
 * are plain; the others cover each sequence that makes the tokenizer leave a fast path. */
#include "unit/fast_path_oracle.h"

constexpr size_t SEPARATOR_COUNT_MAX = 9;
constexpr size_t ROW_CAPACITY = 256;

static uint64_t random_state = 1;

#define CHOOSE_RANDOM(array) (array)[generate_in_range(&random_state, 0, COUNT_OF(array) - 1)]

/* Store a NUL-terminated row in `row`, and return it. */
static string_view generate_row(char row[static ROW_CAPACITY])
{
    static const char *const fields[] = {"go", "12", "345", "1", "count=5", ""};
    static const char *const separators[] = {" ", "\t", ",", ";"};
    static const char *const special_sequences[] = {
        " ", "\t", ",", ";", "\n", "\"", "\"\"", "#", "#A!", "#N/A", "\u00A0", "\uFEFF", " #"};
    char *end = stpcpy(row, CHOOSE_RANDOM(fields));
    const char *main_separator = CHOOSE_RANDOM(separators);
    uint64_t separator_count = generate_in_range(&random_state, 0, SEPARATOR_COUNT_MAX);
    for (uint64_t i = 0; i < separator_count; i++) {
        const char *const candidates[] = {main_separator, main_separator, CHOOSE_RANDOM(separators),
                                          CHOOSE_RANDOM(special_sequences)};
        end = stpcpy(end, CHOOSE_RANDOM(candidates));
        end = stpcpy(end, CHOOSE_RANDOM(fields));
    }
    return sv_make_range(row, end);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    for (uint64_t row_count = parse_u64(argv[1]); row_count > 0; row_count--) {
        char row[ROW_CAPACITY];
        require_fast_path_matches_slow_path(generate_row(row));
    }
    return 0;
}
