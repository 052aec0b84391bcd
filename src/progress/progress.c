#include "progress/progress.h"

#include "base/cleanup.h"
#include "base/clock.h"
#include "base/error.h"
#include "output/stream.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

constexpr double DISPLAY_DELAY_SECONDS = 1;
constexpr unsigned REFRESHES_PER_SECOND = 5;
constexpr size_t THROUGHPUT_SAMPLE_COUNT = 2 * REFRESHES_PER_SECOND; /* a 2 s average */
constexpr size_t REFRESH_STACK_SIZE = 256 * KIB;
/* A job below both limits ends before its label could be read, and labeling would slow it down. */
constexpr uint64_t LABELED_SIZE_MIN = 64 * KIB;
constexpr size_t LABELED_LIMB_COUNT_MIN = 100;

static pthread_mutex_t state_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stop_condition = PTHREAD_COND_INITIALIZER;
static pthread_t refresh_thread;

/* Only the main thread modifies `state`. It holds `state_lock` to change what the refresh thread
 * reads. */
static struct {
    bool is_enabled, has_refresh_thread;
    struct progress_style style;
    struct job_label label;
    uint64_t job_number;   /* of the last job that updated `state` */
    uint64_t label_offset; /* the stream offset at which the labeled job starts */
    uint64_t rewound_size; /* bytes that progress_rewind has excluded from the totals */
    double start_seconds;  /* the monotonic time at the start, plus the duration of all pauses */
    double pause_seconds;  /* the monotonic time at which the current pause began, or 0 */
} state;

/* The number of jobs since `state.job_number`, which are counted without locking. It is narrow
 * because not every CPU has 64-bit atomics. */
static atomic_ushort unlabeled_job_count;
static uint64_t job_start_offset; /* a stream offset; only the main thread accesses it */

static double get_elapsed_seconds(void)
{
    return (state.pause_seconds > 0 ? state.pause_seconds : get_monotonic_seconds()) -
           state.start_seconds;
}

/* Record a sample, and return the bytes per second since the oldest retained sample. */
static double sample_throughput(double elapsed_seconds, uint64_t written_size)
{
    static struct sample {
        double elapsed_seconds;
        uint64_t written_size;
    } samples[THROUGHPUT_SAMPLE_COUNT];
    static size_t sample_count;
    struct sample *slot = &samples[sample_count++ % THROUGHPUT_SAMPLE_COUNT];
    struct sample oldest = *slot;
    *slot = (struct sample){elapsed_seconds, written_size};
    return elapsed_seconds > oldest.elapsed_seconds ? (double)(written_size - oldest.written_size) /
                                                          (elapsed_seconds - oldest.elapsed_seconds)
                                                    : 0;
}

static struct line_buffer format_current_line(void)
{
    struct write_stats stats = stream_get_write_stats();
    uint64_t written_size = stats.written_size;
    double elapsed_seconds = get_elapsed_seconds();
    struct progress_snapshot snapshot = {
        .style = state.style,
        .label = state.label,
        .job_number = state.job_number + unlabeled_job_count,
        .completed_size = written_size - state.rewound_size,
        .bytes_per_second = sample_throughput(elapsed_seconds, written_size),
    };
    snapshot.is_stalled = snapshot.bytes_per_second <= 0 && stats.is_writing;
    if (state.pause_seconds > 0 || elapsed_seconds < DISPLAY_DELAY_SECONDS ||
        snapshot.job_number == 0)
        return (struct line_buffer){""};
    if (snapshot.label.window_size > 0)
        snapshot.completed_size = min_u64(written_size - min_u64(written_size, state.label_offset),
                                          snapshot.label.window_size);
    return format_progress_line(&snapshot, status_line_get_width());
}

/* Wait for one refresh interval, with `state_lock` locked. Return false after progress_stop. */
static bool wait_for_refresh(void)
{
    constexpr long NANOSECONDS_PER_SECOND = 1'000'000'000;
    struct timespec deadline = {};
    (void)clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += NANOSECONDS_PER_SECOND / REFRESHES_PER_SECOND;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS_PER_SECOND;
    deadline.tv_nsec %= NANOSECONDS_PER_SECOND;
    if (state.is_enabled)
        (void)pthread_cond_timedwait(&stop_condition, &state_lock, &deadline);
    return state.is_enabled;
}

static void *run_refresh_loop(void *unused)
{
    (void)pthread_mutex_lock(&state_lock);
    while (wait_for_refresh()) {
        struct line_buffer line = format_current_line();
        /* Unlock, so that a paused terminal cannot block the main thread. */
        (void)pthread_mutex_unlock(&state_lock);
        status_line_show(line.bytes);
        (void)pthread_mutex_lock(&state_lock);
    }
    (void)pthread_mutex_unlock(&state_lock);
    return unused;
}

/* Start the thread with all signals blocked, so that the main thread handles them. Return false on
 * failure; the run then continues without a progress line. */
static bool start_refresh_thread(void)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    (void)pthread_attr_setstacksize(&attributes, REFRESH_STACK_SIZE);
    sigset_t all_signals;
    sigset_t previous_mask;
    (void)sigfillset(&all_signals);
    (void)pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    bool is_started = pthread_create(&refresh_thread, &attributes, run_refresh_loop, nullptr) == 0;
    (void)pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
    (void)pthread_attr_destroy(&attributes);
    return is_started;
}

void progress_start(struct progress_style style)
{
    state.is_enabled = true;
    state.style = style;
    state.start_seconds = get_monotonic_seconds();
    cleanup_register(status_line_disable);
    state.has_refresh_thread = start_refresh_thread();
}

static bool should_label_job(const struct plan *plan)
{
    return (state.style.has_pictures &&
            !nat_is_less(plan->length, nat_make_small(LABELED_SIZE_MIN))) ||
           nat_get_limb_count(plan->geometry.column_count) +
                   nat_get_limb_count(plan->geometry.line_count) >=
               LABELED_LIMB_COUNT_MIN;
}

void progress_begin_job(const struct plan *plan, uint64_t job_number)
{
    if (!state.is_enabled)
        return;
    job_start_offset = stream_get_offset();
    bool has_label = should_label_job(plan);
    if (!has_label && state.label.window_size == 0 && job_number - state.job_number <= USHRT_MAX) {
        atomic_store_explicit(&unlabeled_job_count, (unsigned short)(job_number - state.job_number),
                              memory_order_relaxed);
        return;
    }
    (void)pthread_mutex_lock(&state_lock);
    state.label = has_label ? make_job_label(plan) : (struct job_label){.window_size = 0};
    state.label_offset = job_start_offset;
    state.job_number = job_number;
    unlabeled_job_count = 0;
    (void)pthread_mutex_unlock(&state_lock);
}

void progress_rewind(void)
{
    (void)pthread_mutex_lock(&state_lock);
    state.label_offset = stream_get_write_stats().written_size;
    state.rewound_size += state.label_offset - job_start_offset;
    (void)pthread_mutex_unlock(&state_lock);
}

void progress_pause(void)
{
    if (!state.is_enabled || state.pause_seconds > 0)
        return;
    (void)pthread_mutex_lock(&state_lock);
    state.pause_seconds = get_monotonic_seconds();
    (void)pthread_mutex_unlock(&state_lock);
}

void progress_resume(void)
{
    if (state.pause_seconds <= 0)
        return;
    (void)pthread_mutex_lock(&state_lock);
    state.start_seconds += get_monotonic_seconds() - state.pause_seconds;
    state.pause_seconds = 0;
    (void)pthread_mutex_unlock(&state_lock);
}

void progress_stop(void)
{
    (void)pthread_mutex_lock(&state_lock);
    state.is_enabled = false;
    (void)pthread_cond_signal(&stop_condition);
    (void)pthread_mutex_unlock(&state_lock);
    if (state.has_refresh_thread)
        (void)pthread_join(refresh_thread, nullptr);
    status_line_erase();
}

void progress_print_summary(void)
{
    uint64_t job_count = state.job_number + unlabeled_job_count;
    uint64_t byte_count = stream_get_write_stats().written_size - state.rewound_size;
    double seconds = get_elapsed_seconds();
    print_error(scratch_printf(
        "%" PRIu64 " job%s, %" PRIu64 " bytes, %.2f s, %s", job_count, job_count == 1 ? "" : "s",
        byte_count, seconds,
        format_throughput(state.style, seconds > 0 ? (double)byte_count / seconds : 0).bytes));
}
