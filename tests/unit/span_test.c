/* span_test ROUND_COUNT
 * limn draws a window in spans of 10^18 bytes, so no end-to-end test reaches a second span. This
 * test uses short spans, so that distances are clamped and phases are recomputed constantly. */
#include "base/scratch.h"
#include "unit/capture.h"

#include <inttypes.h>

static uint64_t random_state = 1;

static uint64_t generate_up_to(uint64_t high)
{
    return generate_in_range(&random_state, 1, high);
}

static const char *generate_job(void)
{
    uint64_t common_factor = generate_up_to(6);
    switch (generate_up_to(3)) {
    case 1:
        return scratch_printf("go K%" PRIu64, generate_up_to(19));
    case 2:
        return scratch_printf("shelf %" PRIu64 " %" PRIu64, generate_up_to(40), generate_up_to(99));
    default:
        return scratch_printf("bezout %" PRIu64 " %" PRIu64, common_factor * generate_up_to(40),
                              common_factor * generate_up_to(40));
    }
}

static void test_against_reference(const char *canonical_job, uint64_t span_size)
{
    struct job job;
    struct plan plan;
    REQUIRE(parse_and_plan_job(sv_wrap_cstr(canonical_job), &job, &plan));
    string_view actual = capture_window(&plan, span_size);
    REQUIRE(require_reference_prefix(canonical_job, actual) == actual.length);
}

static void test_window_of_huge_picture(uint64_t span_size)
{
    struct job job;
    struct plan plan;
    REQUIRE(parse_and_plan_job(
        sv_wrap_cstr("bezout 5 100000000000000000000003 skip=pair-8 count=18"), &job, &plan));
    /* 2 * B ends in 6, so the pair is the multiple of 5 just before it. */
    string_view actual = capture_window(&plan, span_size);
    REQUIRE(actual.length == 18 && memcmp(actual.bytes, "...o....OO...o....", 18) == 0);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    scratch_mark mark = scratch_get_mark();
    test_against_reference("bezout 1999 2003 skip=5", MIB + 1);
    test_against_reference("shelf 90000 100000", MIB + 1);
    for (uint64_t round = parse_u64(argv[1]); round > 0; round--) {
        test_against_reference(
            scratch_printf("%s skip=%" PRIu64, generate_job(), generate_up_to(2) - 1),
            generate_up_to(generate_up_to(300)));
        test_window_of_huge_picture(generate_up_to(19));
        scratch_release(mark);
    }
    return 0;
}
