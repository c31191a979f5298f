#ifndef _BITS_SIGSET_H
#define _BITS_SIGSET_H

/* glibc leaves room for 1,024 signals. Only the first 64 bits are used. */
typedef struct { unsigned long __words[1024 / __CHAR_BIT__ / sizeof(long)]; } sigset_t;

#endif
