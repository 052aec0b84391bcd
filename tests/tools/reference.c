/* reference <JOBS
 * Print the expected output of limn for the canonical JOBS, computed by the naive reference. */
#include "tools/naive.h"
#include "tools/tool.h"

int main(void)
{
    char job[256];
    while (fgets(job, sizeof job, stdin)) {
        struct naive_picture picture = naive_parse(job);
        for (uint64_t offset = picture.start_offset; offset < picture.end_offset; offset++)
            (void)putchar_unlocked(naive_compute_byte(&picture, offset));
        (void)fputs("\n\n", stdout);
    }
    return fclose(stdout) != 0;
}
