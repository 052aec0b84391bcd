/* The process's one real-time timer, which raises SIGALRM, and the user's timeout setting. */
#ifndef LIMN_TIMER_H
#define LIMN_TIMER_H

#include <sys/time.h>

constexpr unsigned TIMEOUT_SECONDS_DEFAULT = 10;

/* Convert the positive `seconds` to a duration of at least 1 microsecond. */
struct timeval make_duration(double seconds);

/* Arm the timer to expire after `duration`, or disarm it if `duration` is zero. Return the time
 * that remained. This is a single system call on Linux, so a signal handler may call it. */
struct timeval exchange_timer(struct timeval duration);

/* Return the decimal `value` as seconds. If it is not a valid timeout, report it as the value of
 * `setting_name`, and exit with status 2. */
double parse_timeout(const char *setting_name, const char *value);

/* Return $TIME_LIMIT as parse_timeout does, or the default if it is unset or empty. */
double get_timeout_from_env(void);

#endif
