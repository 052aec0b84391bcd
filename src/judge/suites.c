#include "judge/suites.h"

#include "base/string_view.h"

#include <limits.h>

/* clang-format would insert a space into each file name. */
/* clang-format off */
static const char shelf_jobs[] = {
#embed <shelf.jobs> suffix(, '\0')
};
static const char go_jobs[] = {
#embed <go.jobs> suffix(, '\0')
};
static const char bezout_jobs[] = {
#embed <bezout.jobs> suffix(, '\0')
};
/* clang-format on */

static_assert(sizeof shelf_jobs <= PIPE_BUF && sizeof go_jobs <= PIPE_BUF &&
                  sizeof bezout_jobs <= PIPE_BUF,
              "spawn.c would fork a writer for a longer suite, which run_job would kill");

static const struct {
    const char *name, *text;
} suites[] = {{"shelf", shelf_jobs}, {"go", go_jobs}, {"bezout", bezout_jobs}};

const char *find_suite(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(suites); i++)
        if (sv_equals_icase(sv_wrap_cstr(name), suites[i].name))
            return suites[i].text;
    return nullptr;
}
