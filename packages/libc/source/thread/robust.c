/*
 * Robust mutexes, which tell the next thread when their owner has died. The state is the owner's number with two flags.
 * Each thread lists the mutexes that it holds, and the kernel marks those when the thread goes, however that happens.
 */
#include "thread.h"
#include <errno.h>
#include <stddef.h>

/* OWNER_DIED stays until `pthread_mutex_consistent`. UNRECOVERABLE is the number of no thread. */
enum { HAS_WAITERS = INT_MIN, OWNER_DIED = 1 << 30, UNRECOVERABLE = OWNER_DIED - 1 };

static void *link_in(pthread_mutex_t *mutex) { return (void *)&mutex->__next_robust; }

static struct robust_list *list_of(struct thread *thread) {
    struct robust_list *list = &thread->robust;
    if (list->registered_for != thread->id) {
        *list = (struct robust_list){list, -(long)offsetof(pthread_mutex_t, __next_robust), NULL, thread->id};
        __register_robust_list(list);
    }
    return list;
}

static int acquire(int *word, int id, int waits, const struct timespec *deadline) {
    for (;;) {
        int state = load(word);
        if (state == UNRECOVERABLE) return ENOTRECOVERABLE;
        if (!robust_owner(state)) {
            if (replace(word, state, state | id)) return state & OWNER_DIED ? EOWNERDEAD : 0;
        } else if (!waits) {
            return EBUSY;
        } else if (replace(word, state, state | HAS_WAITERS)) {
            int error = __wait_on(word, state | HAS_WAITERS, CLOCK_REALTIME, deadline);
            if (error && error != EINTR) return error;
            /* Others may still be waiting. */
            id |= HAS_WAITERS;
        }
    }
}

int __lock_robust(pthread_mutex_t *mutex, int waits, const struct timespec *deadline) {
    struct thread *thread = __current_thread();
    struct robust_list *list = list_of(thread);
    list->changing = link_in(mutex);
    int error = acquire(&mutex->__state, thread->id, waits, deadline);
    if (!error || error == EOWNERDEAD) {
        mutex->__depth = 0;
        mutex->__next_robust = list->first;
        list->first = link_in(mutex);
    }
    list->changing = NULL;
    return error;
}

void __unlock_robust(pthread_mutex_t *mutex) {
    struct robust_list *list = list_of(__current_thread());
    list->changing = link_in(mutex);
    void *volatile *link = &list->first;
    while (*link != link_in(mutex)) link = *link;
    *link = mutex->__next_robust;
    int is_lost = load(&mutex->__state) & OWNER_DIED;
    if (exchange(&mutex->__state, is_lost ? UNRECOVERABLE : 0) & HAS_WAITERS || is_lost) __wake(&mutex->__state, is_lost ? INT_MAX : 1);
    list->changing = NULL;
}

int pthread_mutex_consistent(pthread_mutex_t *mutex) {
    int state = load(&mutex->__state);
    if (!(mutex->__kind & MUTEX_IS_ROBUST) || !(state & OWNER_DIED) || robust_owner(state) != __current_thread()->id) return EINVAL;
    __atomic_fetch_and(&mutex->__state, ~OWNER_DIED, __ATOMIC_SEQ_CST);
    return 0;
}
