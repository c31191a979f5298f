/* <threads.h>, on top of POSIX's threads. */
#include "thread.h"
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <threads.h>

static int outcome(int error) {
    return !error ? thrd_success : error == EBUSY ? thrd_busy : error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

struct start {
    thrd_start_t run;
    void *argument;
};

static void *start_thread(void *allocated) {
    struct start start = *(struct start *)allocated;
    free(allocated);
    return (void *)(intptr_t)start.run(start.argument);
}

int thrd_create(thrd_t *thread, thrd_start_t run, void *argument) {
    struct start *start = malloc(sizeof *start);
    if (!start) return thrd_nomem;
    *start = (struct start){run, argument};
    int error = pthread_create(thread, NULL, start_thread, start);
    if (error) free(start);
    return outcome(error);
}

int thrd_join(thrd_t thread, int *result) {
    void *value;
    int error = pthread_join(thread, &value);
    if (!error && result) *result = (intptr_t)value;
    return outcome(error);
}

int thrd_sleep(const struct timespec *duration, struct timespec *rest) {
    int error = clock_nanosleep(CLOCK_REALTIME, 0, duration, rest);
    return !error ? 0 : error == EINTR ? -1 : -2;
}

void thrd_exit(int result) { pthread_exit((void *)(intptr_t)result); }
int thrd_detach(thrd_t thread) { return outcome(pthread_detach(thread)); }
thrd_t thrd_current(void) { return pthread_self(); }
int thrd_equal(thrd_t one, thrd_t other) { return one == other; }
void thrd_yield(void) { sched_yield(); }
void call_once(once_flag *flag, void (*run)(void)) { pthread_once(&flag->__once, run); }

int mtx_init(mtx_t *mutex, int kind) {
    pthread_mutexattr_t attributes = {kind & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_NORMAL};
    return outcome(pthread_mutex_init(&mutex->__mutex, &attributes));
}

void mtx_destroy(mtx_t *mutex) { pthread_mutex_destroy(&mutex->__mutex); }
int mtx_lock(mtx_t *mutex) { return outcome(pthread_mutex_lock(&mutex->__mutex)); }
int mtx_trylock(mtx_t *mutex) { return outcome(pthread_mutex_trylock(&mutex->__mutex)); }
int mtx_timedlock(mtx_t *mutex, const struct timespec *deadline) { return outcome(pthread_mutex_timedlock(&mutex->__mutex, deadline)); }
int mtx_unlock(mtx_t *mutex) { return outcome(pthread_mutex_unlock(&mutex->__mutex)); }

int cnd_init(cnd_t *condition) { return outcome(pthread_cond_init(&condition->__condition, NULL)); }
void cnd_destroy(cnd_t *condition) { pthread_cond_destroy(&condition->__condition); }
int cnd_signal(cnd_t *condition) { return outcome(pthread_cond_signal(&condition->__condition)); }
int cnd_broadcast(cnd_t *condition) { return outcome(pthread_cond_broadcast(&condition->__condition)); }
int cnd_wait(cnd_t *condition, mtx_t *mutex) { return cnd_timedwait(condition, mutex, NULL); }

int cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *deadline) {
    return outcome(pthread_cond_timedwait(&condition->__condition, &mutex->__mutex, deadline));
}

int tss_create(tss_t *key, tss_dtor_t destroy) { return outcome(pthread_key_create(key, destroy)); }
void tss_delete(tss_t key) { pthread_key_delete(key); }
void *tss_get(tss_t key) { return pthread_getspecific(key); }
int tss_set(tss_t key, void *value) { return outcome(pthread_setspecific(key, value)); }
