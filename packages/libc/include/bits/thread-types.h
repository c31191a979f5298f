/* The sizes are glibc's, and so is the place of a mutex's kind, which its static initialisers set. */
#ifndef _BITS_THREAD_TYPES_H
#define _BITS_THREAD_TYPES_H

#include <bits/processor.h>

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;
typedef int pthread_once_t;
typedef volatile int pthread_spinlock_t;

typedef struct {
    __SIZE_TYPE__ __stack_size, __guard_size;
    void *__stack;
    int __is_detached, __scheduling, __reserved[sizeof(long) == 8 ? 6 + 2 * __WIDE_THREAD_TYPES : 4];
} pthread_attr_t;

typedef struct {
    int __state, __depth, __owner;
#if __SIZEOF_LONG__ == 8
    int __padding;
#endif
    int __kind;
    void *volatile __next_robust;
    long __reserved[1 + __WIDE_THREAD_TYPES];
} pthread_mutex_t;

typedef struct { int __sequence, __waiters, __clock, __reserved[9]; } pthread_cond_t;
typedef struct { int __state, __writer; long __reserved[6]; } pthread_rwlock_t;
typedef struct { int __count, __arrived, __round, __inside; long __reserved[sizeof(long) / 4]; } pthread_barrier_t;

#if __WIDE_THREAD_TYPES
#define __HALF_ATTRIBUTES int
#else
#define __HALF_ATTRIBUTES short
#endif

typedef struct { __HALF_ATTRIBUTES __kind, __sharing; } pthread_mutexattr_t;
typedef struct { __HALF_ATTRIBUTES __clock, __sharing; } pthread_condattr_t;
typedef struct { int __sharing, __reserved; } pthread_rwlockattr_t;
typedef struct { __HALF_ATTRIBUTES __sharing, __reserved; } pthread_barrierattr_t;

#endif
