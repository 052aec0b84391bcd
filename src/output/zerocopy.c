#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "output/zerocopy.h"

#if defined __linux__ && !defined LIMN_PORTABLE

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Large enough to contain an aligned huge page at any mapping address. */
constexpr size_t MAPPING_SIZE = 2 * HUGE_PAGE_SIZE;

static char *mapping = MAP_FAILED;
static struct zerocopy_region region;
static int pin_pipe[2] = {-1, -1}; /* see pin_previous_page */

static long get_page_fault_count(void)
{
    struct rusage usage = {};
    (void)getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_minflt;
}

/* Touch `page`, and return whether it is a newly allocated huge page: one fault then maps both of
 * its ends. mincore could detect that too, but sandboxes forbid it. An emulator may ignore
 * MADV_DONTNEED, so a flag after the region marks a page as used. */
static bool probe_new_huge_page(volatile char *page)
{
    volatile char *is_used = page + ZEROCOPY_REGION_SIZE;
    long initial_fault_count = get_page_fault_count();
    page[HUGE_PAGE_SIZE - 1] = 0; /* A read would only map the shared zero page. */
    if (*is_used)
        return false;
    *is_used = true;
    page[0] = 0;
    return get_page_fault_count() == initial_fault_count + 1;
}

/* The kernel puts a freed page on the free list of the CPU that drops the last reference. If that
 * were the reader's CPU, each new region would be cold memory, which a virtual machine may even
 * have to fault in from its host. So a private pipe pins each huge page until the next one is full,
 * by when the reader has consumed it. The kernel then reuses that page, zeroed, for the next
 * region. Without pinning, the throughput from newly mapped pages is 10 to 20% lower. */
static void pin_previous_page(void)
{
    if (pin_pipe[0] < 0 && pipe2(pin_pipe, O_NONBLOCK) != 0)
        return;
    char unpinned_byte;
    (void)!read(pin_pipe[0], &unpinned_byte, 1);
    struct iovec pinned_byte = make_iovec(region.bytes, 1);
    (void)vmsplice(pin_pipe[1], &pinned_byte, 1, SPLICE_F_NONBLOCK);
}

void zerocopy_close_descriptors(void)
{
    if (pin_pipe[0] < 0)
        return;
    (void)close(pin_pipe[0]);
    (void)close(pin_pipe[1]);
    pin_pipe[0] = -1;
}

/* Discard the region's page, and return whether a new huge page replaced it. Discard the whole
 * aligned page as a precaution: gVisor zeroes a partial range in place, which would corrupt spliced
 * bytes if it implemented vmsplice. */
static bool replace_page_in_place(void)
{
    pin_previous_page();
    (void)madvise(region.bytes, HUGE_PAGE_SIZE, MADV_DONTNEED);
    return probe_new_huge_page(region.bytes);
}

static struct zerocopy_region map_region(void)
{
    if (mapping != MAP_FAILED)
        (void)munmap(mapping, MAPPING_SIZE);
    mapping =
        mmap(nullptr, MAPPING_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return (struct zerocopy_region){};
    size_t padding = (HUGE_PAGE_SIZE - (uintptr_t)mapping % HUGE_PAGE_SIZE) % HUGE_PAGE_SIZE;
    char *page = mapping + padding;
    /* A second huge page, in the unused part, would exceed the memory bound. */
    (void)madvise(mapping, MAPPING_SIZE, MADV_NOHUGEPAGE);
    (void)madvise(page, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return (struct zerocopy_region){page, probe_new_huge_page(page)};
}

/* Base pages leave a page table that prevents a huge page, so they require a new mapping. */
struct zerocopy_region zerocopy_replace_region(void)
{
    if (region.is_huge_page && replace_page_in_place())
        return region;
    region = map_region();
    return region;
}

ssize_t zerocopy_writev(int fd, const struct iovec *iovecs, int iovec_count)
{
    return vmsplice(fd, iovecs, (size_t)iovec_count, 0);
}

void zerocopy_grow_pipe(int fd, int capacity)
{
    static int requested_capacity;
    if (capacity <= requested_capacity)
        return;
    requested_capacity = capacity;
    if (fcntl(fd, F_GETPIPE_SZ) < capacity)
        (void)fcntl(fd, F_SETPIPE_SZ, capacity); /* A failure only reduces throughput. */
}

#else

struct zerocopy_region zerocopy_replace_region(void)
{
    return (struct zerocopy_region){};
}

void zerocopy_close_descriptors(void)
{
}

ssize_t zerocopy_writev(int fd, const struct iovec *iovecs, int iovec_count)
{
    return writev(fd, iovecs, iovec_count);
}

void zerocopy_grow_pipe(int, int)
{
}

#endif
