#ifndef __TIMESPEC_DEFINED
#define __TIMESPEC_DEFINED

typedef long time_t;
struct timespec { time_t tv_sec; long tv_nsec; };

#endif
