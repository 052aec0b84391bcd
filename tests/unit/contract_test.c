/* contract_test restore-sink
 *     Check that fixture_draw restores the previous sink of the stream.
 * contract_test PERIOD SHORTFALL PHASE LENGTH
 *     Draw LENGTH bytes from PHASE of a pattern whose segments are SHORTFALL bytes shorter than its
 *     PERIOD. An assertion in limn must fail if the drawing reaches the missing bytes. */
#include "fixture/fixture.h"
#include "render/draw.h"
#include "unit/capture.h"

struct counting_sink {
    struct sink sink;
    uint64_t byte_count;
};

static size_t count_written_bytes(struct sink *sink, struct iov_array iov, bool)
{
    ((struct counting_sink *)sink)->byte_count += iov.first->iov_len;
    return iov.first->iov_len;
}

static struct counting_sink output_counter = {
    .sink = {.write = count_written_bytes, .batch_size = 1024}};

static void test_sink_is_restored(void)
{
    struct job job;
    struct plan plan;
    struct counting_sink fixture_counter = output_counter;
    REQUIRE(parse_and_plan_job(sv_wrap_cstr("go A1"), &job, &plan));
    stream_append(sv_wrap_cstr("before"));
    fixture_draw(&(struct fixture){.plan = &plan}, &fixture_counter.sink);
    stream_append(sv_wrap_cstr("after"));
    stream_flush();
    REQUIRE(fixture_counter.byte_count == 380 &&
            output_counter.byte_count == strlen("before") + strlen("after"));
}

static void test_segment_shortfall(uint64_t period, uint64_t shortfall, uint64_t phase,
                                   uint64_t length)
{
    static struct pattern dot = LITERAL_PATTERN(".");
    const struct segment inner_segments[] = {{&dot, nat_make_small(period - shortfall)}};
    struct pattern inner = SEGMENTED_PATTERN(inner_segments, nat_make_small(period));
    /* The second segment could fill the period alone, which must not hide the shortfall. */
    const struct segment segments[] = {{&inner, nat_make_small(2 * period)},
                                       {&dot, nat_make_small(2 * period)}};
    struct pattern pattern = SEGMENTED_PATTERN(segments, nat_make_small(2 * period));
    draw_pattern(&pattern, nat_make_small(phase), length);
    stream_flush();
    REQUIRE(output_counter.byte_count == length);
}

int main(int argc, char **argv)
{
    REQUIRE((argc == 2 && strcmp(argv[1], "restore-sink") == 0) || argc == 5);
    (void)stream_set_sink(&output_counter.sink);
    if (argc == 2)
        test_sink_is_restored();
    else
        test_segment_shortfall(parse_u64(argv[1]), parse_u64(argv[2]), parse_u64(argv[3]),
                               parse_u64(argv[4]));
    return 0;
}
