/* Mutexes, condition variables and spin locks. All of them also work between processes that share memory. */
#include "../process/lock.h"
#include "thread.h"
#include <errno.h>

/*
 * Only unlocking a CONTENDED word enters the kernel. A thread that has waited takes the lock as CONTENDED, since others
 * may still be waiting.
 */
enum { FREE, TAKEN, CONTENDED };

int __lock_word(int *word, const struct timespec *deadline) {
    if (replace(word, FREE, TAKEN)) return 0;
    while (exchange(word, CONTENDED) != FREE) {
        int error = __wait_on(word, CONTENDED, CLOCK_REALTIME, deadline);
        if (error && error != EINTR) return error;
    }
    return 0;
}

void __unlock_word(int *word) {
    if (exchange(word, FREE) == CONTENDED) __wake(word, 1);
}

/* Mutexes */

int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    return *mutex = (pthread_mutex_t){.__kind = attributes ? attributes->__kind : PTHREAD_MUTEX_DEFAULT}, 0;
}

static int is_robust(const pthread_mutex_t *mutex) { return mutex->__kind & MUTEX_IS_ROBUST; }
static int type_of(const pthread_mutex_t *mutex) { return mutex->__kind & ~MUTEX_IS_ROBUST; }
static int owner_of(pthread_mutex_t *mutex) { return is_robust(mutex) ? robust_owner(load(&mutex->__state)) : load(&mutex->__owner); }

static int knows_owner(const pthread_mutex_t *mutex) {
    return type_of(mutex) == PTHREAD_MUTEX_RECURSIVE || type_of(mutex) == PTHREAD_MUTEX_ERRORCHECK;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) { return is_robust(mutex) || load(&mutex->__state) == FREE ? 0 : EBUSY; }

static int lock_mutex(pthread_mutex_t *mutex, int waits, const struct timespec *deadline) {
    int id = knows_owner(mutex) ? __current_thread()->id : 0;
    if (id && owner_of(mutex) == id) {
        if (type_of(mutex) == PTHREAD_MUTEX_ERRORCHECK) return waits ? EDEADLK : EBUSY;
        return mutex->__depth == INT_MAX ? EAGAIN : (mutex->__depth++, 0);
    }
    if (is_robust(mutex)) return __lock_robust(mutex, waits, deadline);
    int error = waits ? __lock_word(&mutex->__state, deadline) : replace(&mutex->__state, FREE, TAKEN) ? 0 : EBUSY;
    if (!error && id) exchange(&mutex->__owner, id);
    return error;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) { return lock_mutex(mutex, 1, NULL); }
int pthread_mutex_trylock(pthread_mutex_t *mutex) { return lock_mutex(mutex, 0, NULL); }
int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *deadline) { return lock_mutex(mutex, 1, deadline); }

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (knows_owner(mutex) || is_robust(mutex)) {
        if (owner_of(mutex) != __current_thread()->id) return EPERM;
        if (mutex->__depth) return mutex->__depth--, 0;
        if (is_robust(mutex)) return __unlock_robust(mutex), 0;
        exchange(&mutex->__owner, 0);
    }
    __unlock_word(&mutex->__state);
    return 0;
}

/*
 * Condition variables. Each signal advances a sequence number. A waiter reads the number while it still holds the mutex
 * and sleeps only while the number is unchanged, so no signal can be lost in between.
 */

int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
    return *condition = (pthread_cond_t){.__clock = attributes ? attributes->__clock : CLOCK_REALTIME}, 0;
}

/* The threads that a broadcast woke may not have left yet. */
int pthread_cond_destroy(pthread_cond_t *condition) {
    while (load(&condition->__waiters)) pthread_cond_broadcast(condition), sched_yield();
    return 0;
}

static int wake_waiters(pthread_cond_t *condition, int count) {
    if (load(&condition->__waiters)) add(&condition->__sequence, 1), __wake(&condition->__sequence, count);
    return 0;
}

int pthread_cond_signal(pthread_cond_t *condition) { return wake_waiters(condition, 1); }
int pthread_cond_broadcast(pthread_cond_t *condition) { return wake_waiters(condition, INT_MAX); }

struct wait {
    pthread_cond_t *condition;
    pthread_mutex_t *mutex;
};

static int end_wait(const struct wait *wait) {
    add(&wait->condition->__waiters, -1);
    return pthread_mutex_lock(wait->mutex);
}

/* A cancelled waiter may have taken a signal that was meant for another, so it passes one on. */
static void abandon_wait(void *wait) {
    pthread_cond_signal(((struct wait *)wait)->condition);
    end_wait(wait);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    struct wait wait = {condition, mutex};
    add(&condition->__waiters, 1);
    int sequence = load(&condition->__sequence), error = pthread_mutex_unlock(mutex);
    if (error) return add(&condition->__waiters, -1), error;
    pthread_cleanup_push(abandon_wait, &wait);
    error = CANCELLABLE(__wait_on(&condition->__sequence, sequence, condition->__clock, deadline));
    pthread_cleanup_pop(0);
    int locking_error = end_wait(&wait);
    return locking_error ? locking_error : error == EINTR ? 0 : error;
}

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) { return pthread_cond_timedwait(condition, mutex, NULL); }

/* Spin locks */

int pthread_spin_init(pthread_spinlock_t *lock, int sharing) { return *lock = FREE, 0; }
int pthread_spin_destroy(pthread_spinlock_t *lock) { return 0; }
int pthread_spin_trylock(pthread_spinlock_t *lock) { return replace((int *)lock, FREE, TAKEN) ? 0 : EBUSY; }
int pthread_spin_unlock(pthread_spinlock_t *lock) { return exchange((int *)lock, FREE), 0; }

int pthread_spin_lock(pthread_spinlock_t *lock) {
    while (pthread_spin_trylock(lock)) sched_yield();
    return 0;
}
