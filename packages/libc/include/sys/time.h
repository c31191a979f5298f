#ifndef _SYS_TIME_H
#define _SYS_TIME_H

#include <sys/select.h>
#include <sys/types.h>

struct timezone { int tz_minuteswest, tz_dsttime; };

int gettimeofday(struct timeval *, void *);
int utimes(const char *, const struct timeval[2]);

#ifdef __linux__
#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

struct itimerval { struct timeval it_interval, it_value; };

int getitimer(int, struct itimerval *);
int setitimer(int, const struct itimerval *, struct itimerval *);
int settimeofday(const struct timeval *, const struct timezone *);
#endif

#ifdef __BSD_VISIBLE
int futimes(int, const struct timeval[2]);
int lutimes(const char *, const struct timeval[2]);

static __inline__ void __add_times(const struct timeval *__a, int __sign, const struct timeval *__b, struct timeval *__sum) {
    long __microseconds = __a->tv_usec + __sign * __b->tv_usec;
    int __carry = (__microseconds >= 1000000) - (__microseconds < 0);
    __sum->tv_sec = __a->tv_sec + __sign * __b->tv_sec + __carry;
    __sum->tv_usec = __microseconds - __carry * 1000000L;
}

#define timeradd(a, b, sum) __add_times(a, 1, b, sum)
#define TIMEVAL_TO_TIMESPEC(from, to) ((to)->tv_sec = (from)->tv_sec, (void)((to)->tv_nsec = (from)->tv_usec * 1000))
#define TIMESPEC_TO_TIMEVAL(to, from) ((to)->tv_sec = (from)->tv_sec, (void)((to)->tv_usec = (from)->tv_nsec / 1000))
#define timersub(a, b, difference) __add_times(a, -1, b, difference)
#define timerclear(time) ((time)->tv_sec = (time)->tv_usec = 0)
#define timerisset(time) ((time)->tv_sec || (time)->tv_usec)
#define timercmp(a, b, relation) \
    ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec relation (b)->tv_usec : (a)->tv_sec relation (b)->tv_sec)
#endif

#endif
