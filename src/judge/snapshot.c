#include "judge/snapshot.h"

#include "base/io.h"
#include "base/scratch.h"

constexpr size_t LOOKAHEAD_SIZE = 32 * KIB;

enum read_mode { READ_BLOCKING, READ_NONBLOCKING };

/* Append the unread output of `child` to `snapshot`, whose text is in `buffer`, up to EOF or a
 * total of `capacity` bytes. */
static void read_ahead(struct snapshot *snapshot, char *buffer, size_t capacity,
                       struct subprocess *child, enum read_mode mode)
{
    size_t *length = &snapshot->text.length;
    while (*length < capacity && !snapshot->ends_at_eof &&
           (mode == READ_BLOCKING || io_can_read(child->process.stdout_fd))) {
        size_t read_size = subprocess_read(child, buffer + *length, capacity - *length);
        *length += read_size;
        snapshot->ends_at_eof = read_size == 0;
    }
}

/* The mismatch is `distance` bytes before the cursor of `reader`, on line `line_number`. */
static struct snapshot take_snapshot(struct output_reader *reader, uint64_t distance,
                                     uint64_t line_number, enum read_mode mode)
{
    string_view consumed = get_consumed_output(reader);
    if (distance > consumed.length)
        return (struct snapshot){};
    const char *mismatch = reader->cursor - distance;
    size_t prefix_size = min_size(OUTPUT_HISTORY_CAPACITY, consumed.length - distance);
    const char *start = mismatch - prefix_size;
    size_t capacity = prefix_size + LOOKAHEAD_SIZE;
    size_t copied_size = min_size(capacity, (size_t)(reader->end - start));
    char *buffer = memcpy(scratch_alloc(capacity), start, copied_size);
    struct snapshot snapshot = {
        .text = {buffer, copied_size},
        .mismatch = buffer + prefix_size,
        .line_number = line_number,
        .starts_at_beginning =
            start == consumed.bytes && reader->history_size < OUTPUT_HISTORY_CAPACITY,
        .ends_at_eof = reader->is_at_eof,
    };
    read_ahead(&snapshot, buffer, capacity, &reader->child, mode);
    return snapshot;
}

struct snapshot_pair take_snapshots(struct comparison *comparison, struct verdict verdict)
{
    uint64_t distance = get_actual_position(comparison).offset - verdict.position.offset;
    struct snapshot_pair pair;
    /* Waiting for limn first gives the solution more time to write. */
    pair.expected = take_snapshot(&comparison->expected, 0, verdict.expected_line, READ_BLOCKING);
    pair.actual =
        take_snapshot(&comparison->actual, distance, verdict.position.line, READ_NONBLOCKING);
    return pair;
}
