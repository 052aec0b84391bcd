/* Counters of the system calls that write limn-faulty's output. faults.h describes COUNTS. */
#ifndef COUNTS_H
#define COUNTS_H

#include <sys/types.h>
#include <sys/uio.h>

/* Record the `result` of a system call, and return it unchanged. The call is writev, vmsplice of
 * `iov` to stdout, or vmsplice to the private pipe that pins a page. */
ssize_t record_writev(ssize_t result);
ssize_t record_output_splice(const struct iovec *iov, ssize_t result);
ssize_t record_pin_splice(ssize_t result);

/* Record that MADV_DONTNEED discarded the current huge page. */
void record_discarded_page(void);

/* Record that memory was mapped or discarded, so that every address counts as distinct again. */
void record_new_mapping(void);

#endif
