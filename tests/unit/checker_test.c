/* checker_test ROUND_COUNT: compare the checker with a naive implementation in each mode, on seeded
 * outputs with extra whitespace, mutations or both. Reads come from memory, in random sizes. */
#include "judge/checker.h"
#include "tools/tool.h"

constexpr size_t BUFFER_CAPACITY = 16384;
constexpr size_t LINE_COUNT_MAX = 512;

struct buffer {
    char bytes[BUFFER_CAPACITY];
    size_t length, read_offset;
};

static uint64_t random_state = 1;
static struct comparison comparison;
static struct buffer picture, output;
static size_t max_read_size;

static size_t random_up_to(size_t max)
{
    return (size_t)generate_in_range(&random_state, 0, max);
}

/* Stubs for the two functions of subprocess.c that the checker calls. */
void subprocess_mark_output_complete(struct subprocess *)
{
}

size_t subprocess_read(struct subprocess *child, char *buffer, size_t size)
{
    struct buffer *source = child == &comparison.actual.child ? &output : &picture;
    size_t length =
        min_size(1 + random_up_to(max_read_size - 1), source->length - source->read_offset);
    REQUIRE(length <= size);
    memcpy(buffer, source->bytes + source->read_offset, length);
    source->read_offset += length;
    return length;
}

/* --- Generators */

static void append_string(struct buffer *buffer, const char *string)
{
    REQUIRE(buffer->length + strlen(string) < BUFFER_CAPACITY);
    buffer->length = (size_t)(stpcpy(buffer->bytes + buffer->length, string) - buffer->bytes);
}

static void append_random_chars(struct buffer *buffer, const char *alphabet, size_t count)
{
    while (count-- > 0)
        append_string(buffer, (char[]){alphabet[random_up_to(strlen(alphabet) - 1)], '\0'});
}

static void clear_buffer(struct buffer *buffer)
{
    buffer->length = buffer->read_offset = 0;
    buffer->bytes[0] = '\0';
}

/* A line may contain interior spaces, as a shelf does. */
static void generate_picture(void)
{
    static const struct {
        size_t column_count, line_count;
    } max_geometries[] = {{2, 3}, {2, 3}, {40, 3}, {40, 3}, {2, 150}, {40, 150}, {1000, 5}};
    size_t geometry_index = random_up_to(COUNT_OF(max_geometries) - 1);
    size_t max_column_count = max_geometries[geometry_index].column_count;
    clear_buffer(&picture);
    for (size_t line_count = 1 + random_up_to(max_geometries[geometry_index].line_count);
         line_count > 0; line_count--) {
        append_string(&picture, "|");
        append_random_chars(&picture, "X ", random_up_to(max_column_count));
        append_string(&picture, line_count > 1 ? "|\n" : "|");
    }
}

static void generate_padded_output(void)
{
    static struct buffer indent;
    clear_buffer(&indent);
    append_random_chars(&indent, " \t", random_up_to(1) * random_up_to(3));
    size_t max_trailing_count = random_up_to(2);
    clear_buffer(&output);
    if (random_up_to(1)) {
        append_random_chars(&output, " \t\r\n", random_up_to(5));
        append_string(&output, "\n");
    }
    append_string(&output, indent.bytes);
    for (const char *cursor = picture.bytes; *cursor != '\0'; cursor++) {
        if (*cursor == '\n')
            append_random_chars(&output, " \t\r", random_up_to(max_trailing_count));
        append_string(&output, (char[]){*cursor, '\0'});
        if (*cursor == '\n')
            append_string(&output, indent.bytes);
    }
    append_random_chars(&output, " \t\r\n", random_up_to(5));
}

/* Choose LF or CRLF independently for each line. */
static void generate_exact_output(void)
{
    clear_buffer(&output);
    for (const char *cursor = picture.bytes; *cursor != '\0'; cursor++) {
        if (*cursor == '\n')
            append_random_chars(&output, "\r", random_up_to(1));
        append_string(&output, (char[]){*cursor, '\0'});
    }
    static const char *const terminators[] = {"", "\n", "\r\n"};
    append_string(&output, terminators[random_up_to(COUNT_OF(terminators) - 1)]);
}

/* Insert, delete or replace one byte of `output`, or truncate it. */
static void mutate_output(void)
{
    static struct buffer suffix;
    size_t max_distance_from_end = random_up_to(3) ? output.length : min_size(output.length, 2);
    size_t offset = output.length - random_up_to(max_distance_from_end);
    size_t deleted_count = random_up_to(9) ? random_up_to(1) : output.length;
    clear_buffer(&suffix);
    append_string(&suffix, output.bytes + min_size(offset + deleted_count, output.length));
    output.length = offset;
    append_random_chars(&output, " \t\r\n|X\f\xFF", random_up_to(1));
    append_string(&output, suffix.bytes);
}

/* --- The naive implementation */

static bool is_naive_exact_match(void)
{
    static struct buffer normalized;
    clear_buffer(&normalized);
    for (const char *cursor = output.bytes; *cursor != '\0'; cursor++)
        if (strncmp(cursor, "\r\n", 2) != 0)
            append_string(&normalized, (char[]){*cursor, '\0'});
    if (normalized.length > 0 && normalized.bytes[normalized.length - 1] == '\n')
        normalized.bytes[normalized.length - 1] = '\0';
    return strcmp(normalized.bytes, picture.bytes) == 0;
}

/* Split `text` in place into `lines`, without trailing whitespace. Return the line count. */
static size_t split_lines(char *text, char *lines[LINE_COUNT_MAX])
{
    size_t line_count = 0;
    while (text) {
        REQUIRE(line_count < LINE_COUNT_MAX);
        char *newline = strchr(text, '\n');
        char *end = newline ? newline : text + strlen(text);
        while (end > text && strchr(" \t\r", end[-1]))
            end--;
        *end = '\0';
        lines[line_count++] = text;
        text = newline ? newline + 1 : nullptr;
    }
    return line_count;
}

static bool is_naive_match_ignoring_whitespace(void)
{
    static struct buffer copy;
    static struct buffer normalized;
    char *lines[LINE_COUNT_MAX];
    clear_buffer(&copy);
    append_string(&copy, output.bytes);
    size_t first_index = 0;
    size_t end_index = split_lines(copy.bytes, lines);
    while (first_index < end_index && *lines[first_index] == '\0')
        first_index++;
    while (first_index < end_index && *lines[end_index - 1] == '\0')
        end_index--;

    clear_buffer(&normalized);
    for (size_t i = first_index; i < end_index; i++) {
        size_t indent_length = strspn(lines[first_index], " \t");
        if (strncmp(lines[i], lines[first_index], indent_length) != 0)
            return false;
        append_string(&normalized, i > first_index ? "\n" : "");
        append_string(&normalized, lines[i] + indent_length);
    }
    return strcmp(normalized.bytes, picture.bytes) == 0;
}

/* Assert that the position in `verdict` is that of its `actual` byte in `output`. */
static void assert_position_consistent(struct verdict verdict)
{
    REQUIRE(verdict.position.offset <= output.length && verdict.actual != verdict.expected);
    size_t offset = (size_t)verdict.position.offset;
    uint64_t line = 1;
    uint64_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        line += output.bytes[i] == '\n';
        column = output.bytes[i] == '\n' ? 1 : column + 1;
    }
    REQUIRE(verdict.position.line == line && verdict.position.column == column);
    REQUIRE(verdict.actual == (offset < output.length ? (unsigned char)output.bytes[offset] : EOF));
}

/* Assert that the history of `reader` is the part of `source` that precedes its cursor. */
static void assert_history_consistent(const struct output_reader *reader,
                                      const struct buffer *source)
{
    string_view history = get_consumed_output(reader);
    size_t offset = source->read_offset - (size_t)(reader->end - reader->cursor);
    REQUIRE(history.length <= offset);
    REQUIRE(history.length >= min_size(offset, OUTPUT_HISTORY_CAPACITY));
    REQUIRE(memcmp(history.bytes, source->bytes + offset - history.length, history.length) == 0);
}

/* Assert that `expected_line` in `verdict` is the line at the cursor of the expected output. */
static void assert_expected_line_consistent(struct verdict verdict)
{
    size_t unread_size = (size_t)(comparison.expected.end - comparison.expected.cursor);
    uint64_t line = 1;
    for (size_t i = 0; i < picture.read_offset - unread_size; i++)
        line += picture.bytes[i] == '\n';
    REQUIRE(verdict.expected_line == line);
}

/* Assert that the checker and the naive implementation give `output` the same verdict in `mode`.
 * Return true if it is accepted. */
static bool check_against_naive(enum compare_mode mode)
{
    picture.read_offset = output.read_offset = 0;
    max_read_size = (size_t)1 << random_up_to(12);
    comparison_init(&comparison);
    struct verdict verdict = check_output(&comparison, mode);
    bool is_accepted =
        mode == COMPARE_EXACT ? is_naive_exact_match() : is_naive_match_ignoring_whitespace();
    REQUIRE((verdict.code == VERDICT_ACCEPTED) == is_accepted);
    assert_history_consistent(&comparison.expected, &picture);
    assert_history_consistent(&comparison.actual, &output);
    assert_expected_line_consistent(verdict);
    if (!is_accepted)
        assert_position_consistent(verdict);
    return is_accepted;
}

/* Generate an output that `mode` accepts, and apply up to two mutations. Return true if it is still
 * accepted. */
static bool test_random_output(enum compare_mode mode)
{
    generate_picture();
    if (mode == COMPARE_EXACT)
        generate_exact_output();
    else
        generate_padded_output();
    REQUIRE(check_against_naive(mode));
    for (size_t mutation_count = random_up_to(2); mutation_count > 0; mutation_count--)
        mutate_output();
    (void)check_against_naive(mode == COMPARE_EXACT ? COMPARE_IGNORE_WHITESPACE : COMPARE_EXACT);
    return check_against_naive(mode);
}

static void test_compare_mode(enum compare_mode mode, uint64_t round_count)
{
    uint64_t accepted_count = 0;
    for (uint64_t round = 0; round < round_count; round++)
        accepted_count += test_random_output(mode);
    /* Both verdicts must be frequent. */
    REQUIRE(accepted_count > round_count / 4 && accepted_count < round_count * 3 / 4);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    test_compare_mode(COMPARE_EXACT, parse_u64(argv[1]));
    test_compare_mode(COMPARE_IGNORE_WHITESPACE, parse_u64(argv[1]));
    return 0;
}
