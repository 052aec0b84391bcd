#include "process/comparison.h"

#include "base/quote.h"

static const char *get_buffer(const struct output_reader *reader)
{
    return reader->storage + OUTPUT_HISTORY_CAPACITY;
}

static void reset_reader(struct output_reader *reader)
{
    reader->cursor = reader->end = get_buffer(reader);
    reader->history_size = 0;
    reader->is_at_eof = false;
}

void comparison_init(struct comparison *comparison)
{
    reset_reader(&comparison->expected);
    reset_reader(&comparison->actual);
    comparison->buffer_position = TEXT_POSITION_INIT;
}

string_view get_consumed_output(const struct output_reader *reader)
{
    return sv_make_range(get_buffer(reader) - reader->history_size, reader->cursor);
}

static int refill_reader(struct output_reader *reader)
{
    char *buffer = reader->storage + OUTPUT_HISTORY_CAPACITY;
    reader->history_size = min_size(get_consumed_output(reader).length, OUTPUT_HISTORY_CAPACITY);
    memmove(buffer - reader->history_size, reader->cursor - reader->history_size,
            reader->history_size);
    size_t read_size =
        reader->is_at_eof ? 0 : subprocess_read(&reader->child, buffer, OUTPUT_READER_CAPACITY);
    reader->cursor = buffer;
    reader->end = buffer + read_size;
    reader->is_at_eof = read_size == 0;
    return reader->is_at_eof ? EOF : (unsigned char)*reader->cursor;
}

int refill_expected(struct comparison *comparison)
{
    return refill_reader(&comparison->expected);
}

int refill_actual(struct comparison *comparison)
{
    comparison->buffer_position = get_actual_position(comparison);
    return refill_reader(&comparison->actual);
}

size_t skip_common_prefix(struct comparison *comparison, uint64_t max_size)
{
    size_t size = min_size(get_common_buffered_size(comparison), max_size);
    size = find_mismatch(comparison->expected.cursor, comparison->actual.cursor, size);
    comparison->expected.cursor += size;
    comparison->actual.cursor += size;
    return size;
}

struct text_position get_actual_position(const struct comparison *comparison)
{
    string_view consumed =
        sv_make_range(get_buffer(&comparison->actual), comparison->actual.cursor);
    return position_advance(comparison->buffer_position, consumed);
}

const char *format_byte_or_eof(int byte, const char *eof_text)
{
    return byte == EOF ? eof_text : quote_byte((char)byte);
}
