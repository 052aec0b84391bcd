/* Wrappers of the calls that allocate and discard memory. */
#include "tools/faults_internal.h"

#include "tools/counts.h"

#include <errno.h>

void *faulty_malloc(size_t size)
{
    return should_inject_fault("malloc", ENOMEM) ? nullptr : malloc(size);
}

void *faulty_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
    if (should_inject_fault("mmap", ENOMEM))
        return MAP_FAILED;
    record_new_mapping();
    return mmap(address, size, protection, flags, fd, offset);
}

/* MADV_DONTNEED is another way to obtain new pages, so the fault "mmap" applies to it too. */
int faulty_madvise(void *address, size_t size, int advice)
{
    if (advice == MADV_DONTNEED) {
        if (should_inject_fault("mmap", ENOMEM))
            return -1;
        if (should_inject_fault("noop-madvise", 0))
            return 0;
        record_new_mapping();
        record_discarded_page();
    }
    return madvise(address, size, advice);
}

/* With "noop-madvise", report exactly one page fault between consecutive calls. */
int faulty_getrusage(int who, struct rusage *usage)
{
    static long call_count;
    int result = getrusage(who, usage);
    if (is_fault_selected("noop-madvise"))
        usage->ru_minflt = call_count++;
    return result;
}
