#ifndef _SCHED_H
#define _SCHED_H

#include <bits/timespec.h>
#include <sys/types.h>

struct sched_param { int sched_priority; };

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

int sched_yield(void);

#ifdef __linux__
#define SCHED_BATCH 3
#define SCHED_IDLE 5

int sched_get_priority_min(int);
int sched_get_priority_max(int);
int sched_getparam(pid_t, struct sched_param *);
int sched_setparam(pid_t, const struct sched_param *);
int sched_getscheduler(pid_t);
int sched_setscheduler(pid_t, int, const struct sched_param *);
int sched_rr_get_interval(pid_t, struct timespec *);
#endif

#if defined __linux__ && defined __GNU_VISIBLE
#define CPU_SETSIZE 1024

typedef struct { unsigned long __words[CPU_SETSIZE / 8 / sizeof(long)]; } cpu_set_t;

#define __CPU_WORD(number, set) ((set)->__words[(number) / (8 * sizeof(long))])
#define __CPU_BIT(number) (1UL << (number) % (8 * sizeof(long)))
#define CPU_ZERO(set) ((void)__builtin_memset((set), 0, sizeof(cpu_set_t)))
#define CPU_SET(number, set) ((void)(__CPU_WORD(number, set) |= __CPU_BIT(number)))
#define CPU_CLR(number, set) ((void)(__CPU_WORD(number, set) &= ~__CPU_BIT(number)))
#define CPU_ISSET(number, set) ((__CPU_WORD(number, set) & __CPU_BIT(number)) != 0)
#define CPU_EQUAL(a, b) (__builtin_memcmp(a, b, sizeof(cpu_set_t)) == 0)
#define CPU_COUNT(set) __sched_cpucount(sizeof(cpu_set_t), set)

int __sched_cpucount(size_t, const cpu_set_t *);
int sched_getcpu(void);
int sched_getaffinity(pid_t, size_t, cpu_set_t *);
int sched_setaffinity(pid_t, size_t, const cpu_set_t *);
#endif

#endif
