/* The other ways for threads to wait for each other: read-write locks, barriers, semaphores and `pthread_once`. */
#include "../process/lock.h"
#include "../process/result.h"
#include "thread.h"
#include <semaphore.h>

/* Read-write locks. The state counts the readers, or is WRITING. A waiting writer does not keep new readers out. */

enum { HAS_WAITERS = 1 << 30, HOLDERS = HAS_WAITERS - 1, WRITING = HOLDERS };

int pthread_rwlock_init(pthread_rwlock_t *lock, const pthread_rwlockattr_t *attributes) { return *lock = (pthread_rwlock_t){0}, 0; }
int pthread_rwlock_destroy(pthread_rwlock_t *lock) { return 0; }

static int hold(pthread_rwlock_t *lock, int writes, int waits, const struct timespec *deadline) {
    for (;;) {
        int state = load(&lock->__state), holders = state & HOLDERS;
        if (writes ? holders == 0 : holders < WRITING - 1) {
            if (!replace(&lock->__state, state, writes ? state | WRITING : state + 1)) continue;
            if (writes) exchange(&lock->__writer, __current_thread()->id);
            return 0;
        }
        if (!waits) return EBUSY;
        if (holders == WRITING && load(&lock->__writer) == __current_thread()->id) return EDEADLK;
        if (!replace(&lock->__state, state, state | HAS_WAITERS)) continue;
        int error = __wait_on(&lock->__state, state | HAS_WAITERS, CLOCK_REALTIME, deadline);
        if (error && error != EINTR) return error;
    }
}

int pthread_rwlock_rdlock(pthread_rwlock_t *lock) { return hold(lock, 0, 1, NULL); }
int pthread_rwlock_wrlock(pthread_rwlock_t *lock) { return hold(lock, 1, 1, NULL); }
int pthread_rwlock_tryrdlock(pthread_rwlock_t *lock) { return hold(lock, 0, 0, NULL); }
int pthread_rwlock_trywrlock(pthread_rwlock_t *lock) { return hold(lock, 1, 0, NULL); }
int pthread_rwlock_timedrdlock(pthread_rwlock_t *lock, const struct timespec *deadline) { return hold(lock, 0, 1, deadline); }
int pthread_rwlock_timedwrlock(pthread_rwlock_t *lock, const struct timespec *deadline) { return hold(lock, 1, 1, deadline); }

int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
    for (;;) {
        int state = load(&lock->__state), holders = state & HOLDERS, is_last = holders == WRITING || holders == 1;
        if (holders == 0) return EPERM;
        if (holders == WRITING) exchange(&lock->__writer, 0);
        if (!replace(&lock->__state, state, is_last ? 0 : state - 1)) continue;
        if (is_last && state & HAS_WAITERS) __wake(&lock->__state, INT_MAX);
        return 0;
    }
}

/* Barriers. The last thread to arrive starts the next round, which the others wait for. */

int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *attributes, unsigned count) {
    return count == 0 || count > INT_MAX ? EINVAL : (*barrier = (pthread_barrier_t){count}, 0);
}

/* The threads of the last round may not have left yet. */
int pthread_barrier_destroy(pthread_barrier_t *barrier) {
    while (load(&barrier->__inside)) sched_yield();
    return 0;
}

int pthread_barrier_wait(pthread_barrier_t *barrier) {
    add(&barrier->__inside, 1);
    int round = load(&barrier->__round), is_last = add(&barrier->__arrived, 1) == barrier->__count;
    if (is_last) {
        add(&barrier->__arrived, -barrier->__count);
        add(&barrier->__round, 1);
        __wake(&barrier->__round, INT_MAX);
    }
    while (load(&barrier->__round) == round) __wait_on(&barrier->__round, round, CLOCK_REALTIME, NULL);
    add(&barrier->__inside, -1);
    return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

/* Semaphores */

int sem_init(sem_t *semaphore, int is_shared, unsigned value) { return value > SEM_VALUE_MAX ? fail_with(EINVAL) : (*semaphore = (sem_t){value}, 0); }
int sem_destroy(sem_t *semaphore) { return 0; }
int sem_getvalue(sem_t *semaphore, int *value) { return *value = load(&semaphore->__value), 0; }

/* Moves the value by one, unless it is at `limit`. */
static int step(sem_t *semaphore, int direction, int limit) {
    for (int value; (value = load(&semaphore->__value)) != limit;) {
        if (replace(&semaphore->__value, value, value + direction)) return 1;
    }
    return 0;
}

int sem_trywait(sem_t *semaphore) { return step(semaphore, -1, 0) ? 0 : fail_with(EAGAIN); }

int sem_post(sem_t *semaphore) {
    if (!step(semaphore, 1, SEM_VALUE_MAX)) return fail_with(EOVERFLOW);
    if (load(&semaphore->__waiters)) __wake(&semaphore->__value, 1);
    return 0;
}

/* A waiter that leaves empty-handed may have taken a wake-up that was meant for another, so it passes one on. */
static void stop_waiting(void *argument) {
    sem_t *semaphore = argument;
    if (add(&semaphore->__waiters, -1) && load(&semaphore->__value)) __wake(&semaphore->__value, 1);
}

int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    pthread_testcancel();
    if (step(semaphore, -1, 0)) return 0;
    int error = 0;
    add(&semaphore->__waiters, 1);
    pthread_cleanup_push(stop_waiting, semaphore);
    while (!error && !step(semaphore, -1, 0)) error = CANCELLABLE(__wait_on(&semaphore->__value, 0, CLOCK_REALTIME, deadline));
    pthread_cleanup_pop(1);
    return checked(-error);
}

int sem_wait(sem_t *semaphore) { return sem_timedwait(semaphore, NULL); }

/* `pthread_once` */

enum { NOT_RUN, RUNNING, DONE };

static void finish_once(int *once, int state) {
    exchange(once, state);
    __wake(once, INT_MAX);
}

static void abandon_once(void *once) { finish_once(once, NOT_RUN); }

int pthread_once(pthread_once_t *once, void (*run)(void)) {
    while (load(once) != DONE) {
        if (replace(once, NOT_RUN, RUNNING)) {
            pthread_cleanup_push(abandon_once, once);
            run();
            pthread_cleanup_pop(0);
            finish_once(once, DONE);
        } else {
            __wait_on(once, RUNNING, CLOCK_REALTIME, NULL);
        }
    }
    return 0;
}
