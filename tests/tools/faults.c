/* Selection of the fault to inject. */
#include "tools/faults_internal.h"

#include "tools/tool.h"

#include <errno.h>

bool is_fault_selected(const char *name)
{
    const char *selected_name = getenv("FAULT");
    return selected_name && strcmp(selected_name, name) == 0;
}

bool should_inject_fault(const char *name, int error)
{
    static _Atomic uint64_t call_count;
    if (!is_fault_selected(name))
        return false;
    const char *fault_after = getenv("FAULT_AFTER");
    uint64_t success_count = fault_after ? parse_u64(fault_after) : 0;
    uint64_t call_index = call_count++;
    if (call_index < success_count)
        return false;
    if (call_index == success_count)
        (void)close(creat("fault_injected", 0666));
    errno = error;
    return true;
}
