/* Wrappers of the clock and of the progress thread's calls. With "accelerated-clock", each write of
 * output wakes the thread and waits for one refresh, which makes progress lines deterministic. */
#include "tools/faults_internal.h"

#include "tools/tool.h"

#include <errno.h>
#include <stdatomic.h>

constexpr int TICKS_PER_SECOND = 4;
constexpr long TICK_NANOSECONDS = 1'000'000'000 / TICKS_PER_SECOND;
constexpr int SLOW_READ_SECONDS = 3600;
constexpr useconds_t POLL_INTERVAL_MICROSECONDS = 100;

enum thread_state { THREAD_NOT_STARTED, THREAD_WAITING, THREAD_WAKE_REQUESTED, THREAD_REFRESHING };

static _Atomic enum thread_state thread_state;
static atomic_int tick_count = TICKS_PER_SECOND;
static atomic_int input_wait_seconds;

static void wait_for_thread_state(enum thread_state state)
{
    while (thread_state != state)
        (void)usleep(POLL_INTERVAL_MICROSECONDS);
}

/* Ignore a report, which starts with an empty prefix: limn blocks the progress thread while it
 * writes one, so waiting for a refresh would deadlock. */
void advance_clock_for_write(int fd, const struct iovec *iov)
{
    if (fd == STDERR_FILENO || iov->iov_len == 0 || !should_inject_fault("accelerated-clock", 0))
        return;
    tick_count++;
    if (thread_state == THREAD_NOT_STARTED)
        return;
    thread_state = THREAD_WAKE_REQUESTED;
    wait_for_thread_state(THREAD_WAITING);
}

void advance_clock_for_read(void)
{
    if (should_inject_fault("slow-input", 0))
        input_wait_seconds += SLOW_READ_SECONDS;
}

int faulty_clock_gettime(clockid_t clock, struct timespec *now)
{
    REQUIRE(clock_gettime(clock, now) == 0);
    now->tv_sec += input_wait_seconds;
    if (should_inject_fault("accelerated-clock", 0))
        *now = (struct timespec){.tv_sec = tick_count / TICKS_PER_SECOND,
                                 .tv_nsec = tick_count % TICKS_PER_SECOND * TICK_NANOSECONDS};
    return 0;
}

int faulty_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start_routine)(void *), void *argument)
{
    if (should_inject_fault("thread", 0))
        return EAGAIN;
    thread_state = THREAD_WAITING;
    return pthread_create(thread, attributes, start_routine, argument);
}

int faulty_pthread_join(pthread_t thread, void **result)
{
    thread_state = THREAD_WAKE_REQUESTED;
    return pthread_join(thread, result);
}

int faulty_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *deadline)
{
    if (!should_inject_fault("accelerated-clock", 0))
        return pthread_cond_timedwait(condition, mutex, deadline);
    if (thread_state == THREAD_REFRESHING)
        thread_state = THREAD_WAITING;
    REQUIRE(pthread_mutex_unlock(mutex) == 0);
    wait_for_thread_state(THREAD_WAKE_REQUESTED);
    REQUIRE(pthread_mutex_lock(mutex) == 0);
    thread_state = THREAD_REFRESHING;
    return ETIMEDOUT;
}
