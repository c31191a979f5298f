/* Clocks and sleep. */
#include "../imported.h"

static long long read_clock(clockid_t clock) {
    static const char clocks[] = {
        [CLOCK_REALTIME] = SYSTEM_CLOCK_SINCE_1970,          [CLOCK_REALTIME_COARSE] = SYSTEM_CLOCK_SINCE_1970,
        [CLOCK_MONOTONIC] = SYSTEM_CLOCK_MONOTONIC,          [CLOCK_MONOTONIC_COARSE] = SYSTEM_CLOCK_MONOTONIC,
        [CLOCK_MONOTONIC_RAW] = SYSTEM_CLOCK_MONOTONIC,      [CLOCK_PROCESS_CPUTIME_ID] = SYSTEM_CLOCK_PROCESSOR,
        [CLOCK_THREAD_CPUTIME_ID] = SYSTEM_CLOCK_PROCESSOR,
    };
    return (unsigned)clock < sizeof clocks ? __system_clock(clocks[clock]) : -EINVAL;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    long long nanoseconds = checked_wide(read_clock(clock));
    if (nanoseconds < 0) return -1;
    *now = timespec_of(nanoseconds);
    return 0;
}

/* A millisecond is what every host can be relied on for. */
int clock_getres(clockid_t clock, struct timespec *step) {
    if (checked_wide(read_clock(clock)) < 0) return -1;
    if (step) *step = (struct timespec){0, 1000000};
    return 0;
}

/* No signal comes from outside, so a sleep is never cut short. */
int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *rest) {
    if (!is_duration(time) || (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC)) return EINVAL;
    long long duration = nanoseconds_of(time) - (flags & TIMER_ABSTIME ? read_clock(clock) : 0);
    return duration > 0 ? -__system_sleep(duration) : 0;
}
