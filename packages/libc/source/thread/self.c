/* What a thread keeps for itself: its values for keys, its clean-up handlers and its cancellation state. */
#include "thread.h"
#include <errno.h>
#include <signal.h>

pthread_t pthread_self(void) { return (__UINTPTR_TYPE__)__current_thread(); }
int pthread_equal(pthread_t one, pthread_t other) { return one == other; }
int pthread_sigmask(int change, const sigset_t *set, sigset_t *previous) { return sigprocmask(change, set, previous) < 0 ? errno : 0; }

/* Keys. A key's `life` is odd while it is in use, and goes up when the key is made and when it is deleted. */

static struct key {
    int life;
    void (*destroy)(void *);
} keys[PTHREAD_KEYS_MAX];

static int is_key(pthread_key_t key) { return key < PTHREAD_KEYS_MAX && load(&keys[key].life) & 1; }

int pthread_key_create(pthread_key_t *result, void (*destroy)(void *)) {
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) {
        int life = load(&keys[key].life);
        if (life & 1 || !replace(&keys[key].life, life, life + 1U)) continue;
        keys[key].destroy = destroy;
        *result = key;
        return 0;
    }
    return EAGAIN;
}

int pthread_key_delete(pthread_key_t key) { return is_key(key) ? add(&keys[key].life, 1), 0 : EINVAL; }

void *pthread_getspecific(pthread_key_t key) {
    struct thread *thread = __current_thread();
    return is_key(key) && thread->specifics[key].life == (unsigned)load(&keys[key].life) ? thread->specifics[key].value : NULL;
}

int pthread_setspecific(pthread_key_t key, const void *value) {
    struct thread *thread = __current_thread();
    if (!is_key(key)) return EINVAL;
    thread->specifics[key].value = (void *)value;
    thread->specifics[key].life = load(&keys[key].life);
    return 0;
}

/* Returns whether any destructor ran, since one may have set a value again. */
static int destroy_specifics(void) {
    int has_run = 0;
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) {
        void *value = pthread_getspecific(key), (*destroy)(void *) = keys[key].destroy;
        if (value && destroy) pthread_setspecific(key, NULL), destroy(value), has_run = 1;
    }
    return has_run;
}

/* Ending */

void __push_cleanup(struct __cleanup *cleanup, void (*run)(void *), void *argument) {
    struct thread *thread = __current_thread();
    *cleanup = (struct __cleanup){run, argument, thread->cleanups};
    /* A signal may cancel the thread between the two stores. */
    __atomic_store_n(&thread->cleanups, cleanup, __ATOMIC_RELEASE);
}

void __pop_cleanup(int runs) {
    struct thread *thread = __current_thread();
    struct __cleanup *cleanup = thread->cleanups;
    thread->cleanups = cleanup->__outer;
    if (runs) cleanup->__run(cleanup->__argument);
}

void pthread_exit(void *result) {
    struct thread *thread = __current_thread();
    thread->cancel_state = PTHREAD_CANCEL_DISABLE;
    thread->result = result;
    while (thread->cleanups) __pop_cleanup(1);
    for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS && destroy_specifics();) round++;
    __end_thread(thread);
}

/* Cancellation */

void pthread_testcancel(void) {
    struct thread *thread = __current_thread();
    if (thread->is_cancelled && thread->cancel_state == PTHREAD_CANCEL_ENABLE) pthread_exit(PTHREAD_CANCELED);
}

static int change_setting(volatile int *setting, int value, int *previous) {
    if (value != 0 && value != 1) return EINVAL;
    if (previous) *previous = *setting;
    exchange((int *)setting, value);
    if (__current_thread()->cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS) pthread_testcancel();
    return 0;
}

int pthread_setcancelstate(int state, int *previous) { return change_setting(&__current_thread()->cancel_state, state, previous); }
int pthread_setcanceltype(int type, int *previous) { return change_setting(&__current_thread()->cancel_type, type, previous); }
