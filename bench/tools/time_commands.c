/* time-commands [--cpu-time] ROUND_COUNT TIMEOUT_SECONDS PREPARE_COMMAND [SIZE COMMAND]...
 *
 * Time shell commands, by elapsed time or, with --cpu-time, by user plus system time. A round runs
 * each COMMAND once, in a new random order. PREPARE_COMMAND, unless empty, runs untimed before each
 * run.
 *
 * A run lasts until COMMAND has closed its stdout and exited, which must be with status 0. Its
 * stdout is a pipe, which is drained with `read`, 128 KiB at a time. In SIZE, N is the size in
 * bytes of the workload, from which rates are computed. The form specifies the expected output:
 *
 *     N     exactly N bytes
 *     N,M   either N or M bytes
 *     N+    at least N bytes; the command is killed once it has written them
 *     N-    no output, as the command processes its N bytes elsewhere
 *
 * A run of the last COMMAND times out after TIMEOUT_SECONDS, unless that is 0, as it must be with
 * --cpu-time. Once its runs total that long, the remaining rounds skip it. A run that timed out
 * gives only a lower bound on the time.
 *
 * Print a line for each COMMAND, with these fields. A bound has the prefix < or >.
 *
 *     1  the median milliseconds
 *     2  GB/s, at that time
 *     3  the spread, or - if a run timed out
 *     4  the peak RSS in KiB
 *     5  the median over the rounds of the first command's rate divided by this one's
 *     6  the number of bytes that were written in the run that timed out, or - if none did
 *
 * If a command fails, print the reason on one line, then the command, and exit with status 1.
 *
 * time-commands --print-timeout
 *
 * Validate $TIME_LIMIT, and print its value in seconds, or the default. */
#include "process/subprocess.h"
#include "process/timer.h"

#include "base/clock.h"
#include "base/common.h"
#include "base/error.h"
#include "base/quote.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

constexpr size_t ROUND_COUNT_MAX = 31;
constexpr size_t BENCHMARK_COUNT_MAX = 200;
constexpr size_t READ_SIZE = 128 * KIB;

/* How a true value relates to the figure that represents it. */
enum bound { BOUND_NONE, BOUND_LOWER, BOUND_UPPER };

struct figure {
    double value;
    enum bound bound;
};

struct run_result {
    uint64_t output_size;
    double seconds;
    long peak_rss_kib;
    bool timed_out;
};

/* One command and its measurements. */
struct benchmark {
    const char *command;
    uint64_t workload_size;
    uint64_t expected_sizes[2]; /* of the output: the smaller, then the larger; they may be equal */
    bool is_cut_off;            /* kill the command once it has written `workload_size` bytes */
    double timeout_seconds;     /* 0 disables the timeout */

    size_t run_count;
    struct run_result last_run; /* only the last run can have timed out */
    long peak_rss_kib;
    double total_seconds;
    struct figure seconds[ROUND_COUNT_MAX]; /* by round */
    struct figure ratios[ROUND_COUNT_MAX];
};

/* The clock that times every run. It returns seconds. */
static double (*read_clock)(void) = get_monotonic_seconds;

/* --- Runs */

/* Return the user plus system time of all the children that have been reaped. */
static double get_child_cpu_seconds(void)
{
    struct rusage usage = {};
    (void)getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* Print `reason` and the command on stdout, for the calling script, and exit with status 1. */
[[noreturn]]
static void exit_with_failure_report(const struct benchmark *benchmark, const char *reason)
{
    (void)printf("%s\n%s\n", reason, benchmark->command);
    exit(EXIT_STATUS_FAILURE);
}

/* Return the output size at which to kill the command. One extra byte detects excess output. */
static uint64_t get_byte_limit(const struct benchmark *benchmark)
{
    return benchmark->expected_sizes[1] + (benchmark->is_cut_off ? 0 : 1);
}

/* Run the command until it finishes, times out or reaches its byte limit. Exit if it fails. */
static struct run_result measure_run(const struct benchmark *benchmark)
{
    alignas(4096) static char buffer[READ_SIZE];
    static struct subprocess child;
    struct run_result result = {};
    uint64_t byte_limit = get_byte_limit(benchmark);
    double start_time = read_clock();
    subprocess_start_shell(&child, benchmark->command, benchmark->timeout_seconds);
    for (size_t read_size = 1; read_size > 0 && result.output_size < byte_limit;) {
        read_size = subprocess_read(&child, buffer, sizeof buffer);
        result.output_size += read_size;
    }
    if (!subprocess_finish(&child, result.output_size >= byte_limit))
        exit_with_failure_report(benchmark, scratch_printf("failed with status %d",
                                                           subprocess_get_shell_status(&child)));
    /* The elapsed time includes killing the command, so it could overstate a lower bound. */
    result.seconds = child.timed_out ? benchmark->timeout_seconds : read_clock() - start_time;
    result.peak_rss_kib = child.peak_rss_kib;
    result.timed_out = child.timed_out;
    return result;
}

/* Exit if the run wrote too many bytes for `benchmark`, or finished after too few. */
static void check_output_size(const struct benchmark *benchmark, struct run_result result)
{
    uint64_t actual_size = result.output_size;
    uint64_t expected_size = benchmark->expected_sizes[actual_size > benchmark->expected_sizes[0]];
    bool is_short = actual_size < expected_size && !result.timed_out;
    bool is_long = actual_size > expected_size && !benchmark->is_cut_off;
    if (is_short || is_long)
        exit_with_failure_report(benchmark,
                                 scratch_printf("wrote %s than %" PRIu64 " bytes",
                                                is_short ? "fewer" : "more", expected_size));
}

/* Run `command`, unless it is empty. Exit if it fails or writes to stdout. */
static void run_prepare_command(const char *command)
{
    if (*command == '\0')
        return;
    struct benchmark preparation = {.command = command};
    check_output_size(&preparation, measure_run(&preparation));
}

/* A suspension, as by Ctrl-Z, invalidates the time of a run, so repeat that run. */
static struct run_result run_until_not_suspended(const struct benchmark *benchmark,
                                                 const char *prepare_command)
{
    for (;;) {
        run_prepare_command(prepare_command);
        sig_atomic_t initial_suspension_count = subprocess_suspension_count;
        struct run_result result = measure_run(benchmark);
        if (subprocess_suspension_count == initial_suspension_count)
            return result;
    }
}

/* Run the command once, and record the result in `benchmark`. */
static void run_benchmark(struct benchmark *benchmark, const char *prepare_command)
{
    struct run_result result = run_until_not_suspended(benchmark, prepare_command);
    check_output_size(benchmark, result);
    benchmark->last_run = result;
    benchmark->total_seconds += result.seconds;
    if (result.peak_rss_kib > benchmark->peak_rss_kib)
        benchmark->peak_rss_kib = result.peak_rss_kib;
    benchmark->seconds[benchmark->run_count++] =
        (struct figure){result.seconds, result.timed_out ? BOUND_LOWER : BOUND_NONE};
}

/* --- Rounds */

/* Fill `order` with a random permutation of the indexes below `count`. A run changes the state of
 * caches and free pages for the next, so a fixed order would bias the results. */
static void make_random_permutation(size_t *order, size_t count)
{
    static unsigned short random_state[3];
    for (size_t i = 0; i < count; i++) {
        size_t swap_index = (size_t)(erand48(random_state) * (double)(i + 1));
        order[i] = order[swap_index];
        order[swap_index] = i;
    }
}

static bool is_over_budget(const struct benchmark *benchmark)
{
    return benchmark->timeout_seconds > 0 && benchmark->total_seconds >= benchmark->timeout_seconds;
}

static void run_round(struct benchmark *benchmarks, size_t benchmark_count,
                      const char *prepare_command)
{
    size_t order[BENCHMARK_COUNT_MAX] = {};
    make_random_permutation(order, benchmark_count);
    for (size_t i = 0; i < benchmark_count; i++)
        if (!is_over_budget(&benchmarks[order[i]]))
            run_benchmark(&benchmarks[order[i]], prepare_command);
}

/* --- Statistics */

static double compute_rate(const struct benchmark *benchmark, double seconds)
{
    return (double)benchmark->workload_size / seconds;
}

/* For each round in which `benchmark` ran, divide the rate of `first` by its rate. */
static void compute_ratios(struct benchmark *benchmark, const struct benchmark *first)
{
    for (size_t i = 0; i < benchmark->run_count; i++) {
        benchmark->ratios[i].value = compute_rate(first, first->seconds[i].value) /
                                     compute_rate(benchmark, benchmark->seconds[i].value);
        benchmark->ratios[i].bound = benchmark->seconds[i].bound;
    }
}

static int compare_figures(const void *left, const void *right)
{
    double a = ((const struct figure *)left)->value;
    double b = ((const struct figure *)right)->value;
    return (a > b) - (a < b);
}

/* Sort the `count` elements of `figures` in place, and return their median, which is the upper one
 * if `count` is even. A lower bound at or below the median makes the median a lower bound. */
static struct figure sort_and_get_median(struct figure *figures, size_t count)
{
    qsort(figures, count, sizeof *figures, compare_figures);
    struct figure median = figures[count / 2];
    for (size_t i = 0; i < count / 2; i++)
        if (figures[i].bound == BOUND_LOWER)
            median.bound = BOUND_LOWER;
    return median;
}

/* Print `figure` and a space, with at least two decimal places and two significant digits. Round a
 * bound in the direction in which it remains true. */
static void print_figure(struct figure figure)
{
    static const char *const PREFIXES[] = {
        [BOUND_NONE] = "", [BOUND_LOWER] = ">", [BOUND_UPPER] = "<"};
    int decimal_place_count = 2;
    double scale = 100;
    while (figure.value > 0 && figure.value * scale < 10) {
        decimal_place_count++;
        scale *= 10;
    }
    if (figure.bound != BOUND_NONE) {
        double scaled_value = figure.value * scale;
        double rounded_down = (double)(uint64_t)scaled_value;
        bool should_round_up = figure.bound == BOUND_UPPER && rounded_down < scaled_value;
        figure.value = (rounded_down + (should_round_up ? 1 : 0)) / scale;
    }
    (void)printf("%s%.*f ", PREFIXES[figure.bound], decimal_place_count, figure.value);
}

/* Print the line for `benchmark`. This sorts its times and ratios. */
static void print_statistics(struct benchmark *benchmark)
{
    size_t run_count = benchmark->run_count;
    bool timed_out = benchmark->last_run.timed_out;
    struct figure median = sort_and_get_median(benchmark->seconds, run_count);
    double interquartile_range =
        benchmark->seconds[run_count * 3 / 4].value - benchmark->seconds[run_count / 4].value;

    print_figure((struct figure){median.value * 1e3, median.bound});
    print_figure((struct figure){compute_rate(benchmark, median.value) / 1e9,
                                 median.bound == BOUND_LOWER ? BOUND_UPPER : BOUND_NONE});
    (void)printf("%s %ld ",
                 timed_out ? "-"
                           : scratch_printf("%.0f%%", 100 * interquartile_range / median.value),
                 benchmark->peak_rss_kib);
    print_figure(sort_and_get_median(benchmark->ratios, run_count));
    (void)puts(timed_out ? scratch_printf("%" PRIu64, benchmark->last_run.output_size) : "-");
}

/* --- Arguments */

/* Parse one SIZE COMMAND pair. Exit with status 2 if `size` is invalid. */
static struct benchmark parse_benchmark(const char *size, const char *command)
{
    char *suffix = nullptr;
    uint64_t workload_size = strtoull(size, &suffix, 10);
    struct benchmark benchmark = {
        .command = command, .workload_size = workload_size, .is_cut_off = strcmp(suffix, "+") == 0};
    if (workload_size > 0 && strcmp(suffix, "-") == 0)
        return benchmark;
    uint64_t other_size = *suffix == ',' ? strtoull(suffix + 1, &suffix, 10) : workload_size;
    if (workload_size == 0 || other_size == 0 || (*suffix != '\0' && !benchmark.is_cut_off))
        die(scratch_printf("invalid SIZE '%s': expected N, N,M, N+ or N-, with N and M above 0",
                           escape_string(size)));
    benchmark.expected_sizes[0] = min_u64(workload_size, other_size);
    benchmark.expected_sizes[1] = workload_size > other_size ? workload_size : other_size;
    return benchmark;
}

/* Exit with status 2 unless `argument` is a valid ROUND_COUNT. */
static size_t parse_round_count(const char *argument)
{
    size_t round_count = strtoul(argument, nullptr, 10);
    if (round_count == 0 || round_count > ROUND_COUNT_MAX)
        die(scratch_printf("invalid ROUND_COUNT '%s': expected 1 to %zu", escape_string(argument),
                           ROUND_COUNT_MAX));
    return round_count;
}

int main(int argc, char **argv)
{
    set_program_name("time-commands");
    if (argc == 2 && strcmp(argv[1], "--print-timeout") == 0)
        return printf("%.15g\n", get_timeout_from_env()) < 0;
    if (argc > 1 && strcmp(argv[1], "--cpu-time") == 0) {
        read_clock = get_child_cpu_seconds;
        argc--;
        argv++;
    }
    if (argc < 6 || argc % 2 != 0)
        die("usage: time-commands [--cpu-time] ROUND_COUNT TIMEOUT_SECONDS PREPARE_COMMAND "
            "[SIZE COMMAND]...");
    size_t round_count = parse_round_count(argv[1]);
    const char *prepare_command = argv[3];
    size_t benchmark_count = (size_t)(argc - 4) / 2;
    if (benchmark_count > BENCHMARK_COUNT_MAX)
        die(scratch_printf("too many commands (%zu): expected at most %zu", benchmark_count,
                           BENCHMARK_COUNT_MAX));

    static struct benchmark benchmarks[BENCHMARK_COUNT_MAX];
    for (size_t i = 0; i < benchmark_count; i++)
        benchmarks[i] = parse_benchmark(argv[4 + 2 * i], argv[5 + 2 * i]);
    benchmarks[benchmark_count - 1].timeout_seconds = strtod(argv[2], nullptr);

    for (size_t i = 0; i < round_count; i++)
        run_round(benchmarks, benchmark_count, prepare_command);
    for (size_t i = 0; i < benchmark_count; i++)
        compute_ratios(&benchmarks[i], &benchmarks[0]);
    for (size_t i = 0; i < benchmark_count; i++)
        print_statistics(&benchmarks[i]);
    return EXIT_STATUS_SUCCESS;
}
