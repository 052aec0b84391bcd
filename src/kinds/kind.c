#include "kinds/kind.h"

const struct kind *const kinds[] = {&shelf_kind, &go_kind, &bezout_kind, nullptr};

[[gnu::noinline]]
static const struct kind *find_kind_slow(string_view name)
{
    for (const struct kind *const *kind = kinds; *kind; kind++) {
        if (sv_equals_icase(name, (*kind)->name))
            return *kind;
        for (size_t i = 0; i < ALIAS_COUNT_MAX && (*kind)->aliases[i]; i++)
            if (sv_equals_icase(name, (*kind)->aliases[i]))
                return *kind;
    }
    return nullptr;
}

/* Fast path: most jobs use the exact name, which is cheaper to compare. */
const struct kind *find_kind(string_view name)
{
    for (const struct kind *const *kind = kinds; *kind; kind++)
        if (sv_equals(name, (*kind)->name))
            return *kind;
    return find_kind_slow(name);
}

const char *format_kind_usage(const struct kind *kind)
{
    const char *usage = kind->name;
    for (size_t i = 0; kind_has_operand(kind, i); i++)
        usage = scratch_printf("%s %s", usage, kind->operand_names[i]);
    return usage;
}
