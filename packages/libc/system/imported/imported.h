/* What the files of this layer share. The layer does the work of a kernel, on top of the functions in system.h. */
#ifndef IMPORTED_H
#define IMPORTED_H

#include "../../source/process/result.h"
#include <time.h>

#define BILLION 1000000000LL

/* No program can be executed here, so the close-on-exec flag of a descriptor is only remembered. */
void __set_close_on_exec(int descriptor, int closes);
int __is_close_on_exec(int descriptor);

/* Raises SIGPIPE. While this is null no handler has been set, and the signal ends the program. */
extern void (*__raise_broken_pipe)(void);

static inline struct timespec timespec_of(long long nanoseconds) {
    long long seconds = nanoseconds / BILLION - (nanoseconds % BILLION < 0);
    return (struct timespec){seconds, nanoseconds - seconds * BILLION};
}

/* A time beyond 64 bits of nanoseconds, 292 years from 1970, becomes the nearest that fits. */
static inline long long nanoseconds_of(const struct timespec *time) {
    const long long most = __LONG_LONG_MAX__ / BILLION - 1, seconds = time->tv_sec;
    return (seconds > most ? most : seconds < -most ? -most : seconds) * BILLION + time->tv_nsec;
}

static inline int is_duration(const struct timespec *time) {
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < BILLION;
}

#endif
