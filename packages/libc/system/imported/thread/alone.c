/* There is one thread, and no other can be made. Its locks and keys work as they would among many. */
#include "../../../source/thread/thread.h"
#include "../imported.h"
#include <signal.h>
#include <stdlib.h>

struct thread *__current_thread(void) {
    static struct thread only;
    only.id = 1;
    return &only;
}

/* Nothing can change the word, so without a deadline this is a deadlock. */
int __wait_on(int *word, int value, clockid_t clock, const struct timespec *deadline) {
    if (*word != value) return 0;
    if (!deadline) return __system_sleep(BILLION), 0;
    return deadline->tv_sec >= 0 && clock_nanosleep(clock, TIMER_ABSTIME, deadline, NULL) ? EINVAL : ETIMEDOUT;
}

void __wake(int *word, int count) {}
void __register_robust_list(struct robust_list *list) {}
void __end_thread(struct thread *thread) { exit(0); }

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) { return EAGAIN; }
int pthread_join(pthread_t thread, void **result) { return thread == pthread_self() ? EDEADLK : ESRCH; }
int pthread_detach(pthread_t thread) { return thread == pthread_self() ? 0 : ESRCH; }
int pthread_kill(pthread_t thread, int number) { return thread != pthread_self() ? ESRCH : raise(number) ? errno : 0; }

/* No call here is a cancellation point. */
int pthread_cancel(pthread_t thread) { return ENOSYS; }

/* `fork` never succeeds, so the handlers are never due. */
int pthread_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) { return 0; }
