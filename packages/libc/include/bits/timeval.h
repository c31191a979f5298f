#ifndef _BITS_TIMEVAL_H
#define _BITS_TIMEVAL_H

typedef long time_t, suseconds_t;
struct timeval { time_t tv_sec; suseconds_t tv_usec; };

#endif
