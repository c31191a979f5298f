#include "../process/result.h"
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define BILLION 1000000000LL

int clock_gettime(clockid_t clock, struct timespec *now) {
    static const char clocks[] = {
        [CLOCK_REALTIME] = SYSTEM_CLOCK_SINCE_1970,          [CLOCK_MONOTONIC] = SYSTEM_CLOCK_MONOTONIC,
        [CLOCK_PROCESS_CPUTIME_ID] = SYSTEM_CLOCK_PROCESSOR, [CLOCK_THREAD_CPUTIME_ID] = SYSTEM_CLOCK_PROCESSOR,
        [CLOCK_MONOTONIC_RAW] = SYSTEM_CLOCK_MONOTONIC,
    };
    long long nanoseconds = checked_wide((unsigned)clock < sizeof clocks ? __system_clock(clocks[clock]) : -EINVAL);
    if (nanoseconds < 0) return -1;
    *now = (struct timespec){nanoseconds / BILLION, nanoseconds % BILLION};
    return 0;
}

int gettimeofday(struct timeval *now, void *zone) {
    long long microseconds = __system_clock(SYSTEM_CLOCK_SINCE_1970) / 1000;
    if (now) *now = (struct timeval){microseconds / 1000000, microseconds % 1000000};
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

/* Returns how much is left, which is nothing unless a signal came. */
static long long sleep_for(long long nanoseconds) {
    long long start = __system_clock(SYSTEM_CLOCK_MONOTONIC);
    if (checked(__system_sleep(nanoseconds)) == 0) return 0;
    long long left = nanoseconds - (__system_clock(SYSTEM_CLOCK_MONOTONIC) - start);
    return left > 0 ? left : 1;
}

int nanosleep(const struct timespec *duration, struct timespec *rest) {
    if (duration->tv_sec < 0 || duration->tv_nsec < 0 || duration->tv_nsec >= BILLION) return fail_with(EINVAL);
    time_t seconds = duration->tv_sec < __INT_MAX__ ? duration->tv_sec : __INT_MAX__;
    long long left = sleep_for(seconds * BILLION + duration->tv_nsec);
    if (left && rest) *rest = (struct timespec){left / BILLION, left % BILLION};
    return left ? -1 : 0;
}

unsigned sleep(unsigned seconds) { return sleep_for(seconds * BILLION) / BILLION; }
int usleep(useconds_t microseconds) { return sleep_for(microseconds * 1000LL) ? -1 : 0; }
