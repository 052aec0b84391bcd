#include "process/timer.h"

#include "base/error.h"
#include "base/quote.h"

#include <stdlib.h>
#include <string.h>

constexpr unsigned TIMEOUT_SECONDS_MAX = 999'999;

struct timeval make_duration(double seconds)
{
    time_t whole_seconds = (time_t)seconds;
    suseconds_t microseconds = (suseconds_t)((seconds - (double)whole_seconds) * 1e6);
    bool is_zero = whole_seconds == 0 && microseconds == 0;
    return (struct timeval){.tv_sec = whole_seconds, .tv_usec = is_zero ? 1 : microseconds};
}

struct timeval exchange_timer(struct timeval duration)
{
    struct itimerval old_timer = {};
    (void)setitimer(ITIMER_REAL, &(struct itimerval){.it_value = duration}, &old_timer);
    return old_timer.it_value;
}

double parse_timeout(const char *setting_name, const char *value)
{
    /* strtod also accepts leading whitespace, hexadecimal, "inf" and "nan". */
    bool is_decimal = strspn(value, "0123456789.eE+-") == strlen(value);
    char *end;
    double seconds = strtod(value, &end);
    if (!is_decimal || *end != '\0' || seconds <= 0 || seconds > TIMEOUT_SECONDS_MAX)
        die(scratch_printf("invalid %s %s: expected a number of seconds, above 0 and at most %u",
                           setting_name, quote_truncated(sv_wrap_cstr(value)),
                           TIMEOUT_SECONDS_MAX));
    return seconds;
}

double get_timeout_from_env(void)
{
    const char *value = getenv("TIME_LIMIT");
    return value && *value != '\0' ? parse_timeout("TIME_LIMIT", value) : TIMEOUT_SECONDS_DEFAULT;
}
