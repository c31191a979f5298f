/* The time calls that are built on `clock_gettime` and `clock_nanosleep`, which each system defines. */
#include "../process/result.h"
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int gettimeofday(struct timeval *now, void *zone) {
    struct timespec precise;
    if (clock_gettime(CLOCK_REALTIME, &precise) < 0) return -1;
    if (now) *now = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

int nanosleep(const struct timespec *duration, struct timespec *rest) {
    return checked(-clock_nanosleep(CLOCK_REALTIME, 0, duration, rest));
}

unsigned sleep(unsigned seconds) {
    struct timespec left = {seconds > __LONG_MAX__ ? __LONG_MAX__ : seconds};
    return nanosleep(&left, &left) < 0 ? left.tv_sec : 0;
}

int usleep(useconds_t microseconds) {
    return nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000}, NULL);
}
