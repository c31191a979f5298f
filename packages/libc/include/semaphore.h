#ifndef _SEMAPHORE_H
#define _SEMAPHORE_H

#include <bits/timespec.h>

typedef struct { int __value, __waiters; long __reserved[sizeof(long) == 8 ? 3 : 2]; } sem_t;

int sem_init(sem_t *, int, unsigned);
int sem_destroy(sem_t *);
int sem_getvalue(sem_t *, int *);
int sem_post(sem_t *);
int sem_wait(sem_t *);
int sem_trywait(sem_t *);
int sem_timedwait(sem_t *, const struct timespec *);

#endif
