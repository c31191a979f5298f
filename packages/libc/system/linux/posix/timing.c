/* Clocks, sleep and timers. */
#include "../call.h"
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *now) { return POSIX(clock_gettime, clock, now); }
int clock_getres(clockid_t clock, struct timespec *step) { return POSIX(clock_getres, clock, step); }
int clock_settime(clockid_t clock, const struct timespec *now) { return POSIX(clock_settime, clock, now); }
int settimeofday(const struct timeval *now, const struct timezone *zone) { return POSIX(settimeofday, now, zone); }

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *rest) {
    return -CANCELLABLE(LINUX(clock_nanosleep, clock, flags, time, rest));
}

int getitimer(int which, struct itimerval *setting) { return POSIX(getitimer, which, setting); }

int setitimer(int which, const struct itimerval *setting, struct itimerval *previous) {
    return POSIX(setitimer, which, setting, previous);
}

/* What was left is rounded to the nearest second, but never to zero, which would mean that no alarm was set. */
unsigned alarm(unsigned seconds) {
    struct itimerval setting = {.it_value.tv_sec = seconds > __LONG_MAX__ ? __LONG_MAX__ : seconds}, previous = {0};
    setitimer(ITIMER_REAL, &setting, &previous);
    struct timeval left = previous.it_value;
    return left.tv_sec + (left.tv_usec >= 500000 || (!left.tv_sec && left.tv_usec));
}

useconds_t ualarm(useconds_t first, useconds_t interval) {
    struct itimerval setting = {.it_value.tv_usec = first, .it_interval.tv_usec = interval}, previous;
    if (setitimer(ITIMER_REAL, &setting, &previous) != 0) return -1;
    return previous.it_value.tv_sec * 1000000 + previous.it_value.tv_usec;
}
