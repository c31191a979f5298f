#include "../../system/system.h"
#include <time.h>

static long count_units(int clock, long unit) {
    long long nanoseconds = __system_clock(clock);
    return nanoseconds < 0 || nanoseconds / unit > __LONG_MAX__ ? -1 : nanoseconds / unit;
}

clock_t clock(void) { return count_units(SYSTEM_CLOCK_PROCESSOR, 1000); }

time_t time(time_t *result) {
    time_t now = count_units(SYSTEM_CLOCK_SINCE_1970, 1000000000);
    return result ? *result = now : now;
}

int timespec_get(struct timespec *now, int base) {
    long long nanoseconds = __system_clock(SYSTEM_CLOCK_SINCE_1970);
    if (base != TIME_UTC || nanoseconds < 0) return 0;
    *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return base;
}

double difftime(time_t later, time_t earlier) {
    if (later >= earlier) return (unsigned long)later - earlier;
    return -(double)((unsigned long)earlier - later);
}
