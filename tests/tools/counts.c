#include "tools/counts.h"

#include "tools/tool.h"

#include <inttypes.h>

constexpr size_t CACHE_LINE_SIZE = 64;

/* limn splices from one output buffer of 2 MiB at a time. */
constexpr size_t CACHE_LINE_COUNT = 2 * 1024 * 1024 / CACHE_LINE_SIZE;

static uint64_t written_bytes, spliced_bytes, distinct_bytes;
static uint64_t discarded_page_count, pinned_page_count;
static bool is_current_page_pinned;
static bool is_line_spliced[CACHE_LINE_COUNT];

static void save_counts(void)
{
    const char *path = getenv("COUNTS");
    REQUIRE(path != nullptr);
    FILE *file = fopen(path, "w");
    REQUIRE(file != nullptr);
    (void)fprintf(file, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                  written_bytes, spliced_bytes, distinct_bytes, discarded_page_count,
                  pinned_page_count);
    REQUIRE(fclose(file) == 0);
}

/* Return whether COUNTS is set. The first call that returns true registers save_counts. */
static bool is_counting_enabled(void)
{
    static bool is_registered;
    if (!is_registered && getenv("COUNTS"))
        is_registered = atexit(save_counts) == 0;
    return is_registered;
}

ssize_t record_writev(ssize_t result)
{
    if (is_counting_enabled() && result > 0)
        written_bytes += (uint64_t)result;
    return result;
}

static void record_spliced_range(uint64_t address, uint64_t size)
{
    spliced_bytes += size;
    for (uint64_t line = address / CACHE_LINE_SIZE; line * CACHE_LINE_SIZE < address + size;
         line++) {
        distinct_bytes += is_line_spliced[line % CACHE_LINE_COUNT] ? 0 : CACHE_LINE_SIZE;
        is_line_spliced[line % CACHE_LINE_COUNT] = true;
    }
}

ssize_t record_output_splice(const struct iovec *iov, ssize_t result)
{
    if (!is_counting_enabled() || result <= 0)
        return result;
    for (uint64_t remaining_bytes = (uint64_t)result; remaining_bytes > 0; iov++) {
        uint64_t size = tool_min(remaining_bytes, iov->iov_len);
        record_spliced_range((uintptr_t)iov->iov_base, size);
        remaining_bytes -= size;
    }
    return result;
}

ssize_t record_pin_splice(ssize_t result)
{
    is_current_page_pinned = result > 0;
    return result;
}

void record_discarded_page(void)
{
    discarded_page_count++;
    pinned_page_count += is_current_page_pinned;
    is_current_page_pinned = false;
}

void record_new_mapping(void)
{
    if (is_counting_enabled())
        memset(is_line_spliced, false, sizeof is_line_spliced);
}
