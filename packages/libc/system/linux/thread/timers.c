/* POSIX's timers. One that is to call a function has a thread of its own, which waits for a reserved signal. */
#define _GNU_SOURCE
#include "../../../source/posix/signals.h"
#include "../../../source/thread/thread.h"
#include "../call.h"
#include <stdlib.h>
#include <unistd.h>

enum { TIMER_SIGNAL = 33 };

struct timer {
    int id, thread_id, is_deleted;
    struct sigevent event;
};

static void *serve(void *argument) {
    struct timer *timer = argument;
    signal_bits only = bit_of(TIMER_SIGNAL);
    for (siginfo_t information;;) {
        if (LINUX(rt_sigtimedwait, &only, &information, NULL, SIGNAL_SET_SIZE) < 0) continue;
        /* `dispose` sends the only signal that is not the timer's. */
        if (information.si_code != SI_TIMER) return free(timer), NULL;
        if (!load(&timer->is_deleted)) timer->event.sigev_notify_function(timer->event.sigev_value);
    }
}

/* The thread starts with every signal blocked, and so takes none of the program's. */
static int start_server(struct timer *timer) {
    pthread_attr_t attributes;
    if (timer->event.sigev_notify_attributes) attributes = *timer->event.sigev_notify_attributes;
    else pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    signal_bits all = -1, mask;
    pthread_t thread;
    LINUX(rt_sigprocmask, SIG_BLOCK, &all, &mask, SIGNAL_SET_SIZE);
    int error = pthread_create(&thread, &attributes, serve, timer);
    LINUX(rt_sigprocmask, SIG_SETMASK, &mask, NULL, SIGNAL_SET_SIZE);
    if (!error) timer->thread_id = ((struct thread *)thread)->id;
    return -error;
}

static void dispose(struct timer *timer) {
    exchange(&timer->is_deleted, 1);
    if (timer->thread_id) LINUX(tgkill, getpid(), timer->thread_id, TIMER_SIGNAL);
    else free(timer);
}

int timer_create(clockid_t clock, struct sigevent *given, timer_t *result) {
    struct timer *timer = calloc(1, sizeof *timer);
    if (!timer) return fail_with(EAGAIN);
    struct sigevent event = timer->event = given ? *given : (struct sigevent){{.sival_ptr = timer}, SIGALRM, SIGEV_SIGNAL};
    int error = 0;
    if (event.sigev_notify == SIGEV_THREAD) {
        error = start_server(timer);
        event = (struct sigevent){.sigev_signo = TIMER_SIGNAL, .sigev_notify = SIGEV_THREAD_ID, .__thread_id = timer->thread_id};
    }
    if (!error) error = LINUX(timer_create, clock, &event, &timer->id);
    if (error) dispose(timer);
    else *result = timer;
    return checked(error);
}

static int id_of(struct timer *timer) { return timer->id; }

int timer_delete(timer_t timer) { return POSIX(timer_delete, id_of(timer)) < 0 ? -1 : (dispose(timer), 0); }
int timer_gettime(timer_t timer, struct itimerspec *setting) { return POSIX(timer_gettime, id_of(timer), setting); }
int timer_getoverrun(timer_t timer) { return POSIX(timer_getoverrun, id_of(timer)); }

int timer_settime(timer_t timer, int flags, const struct itimerspec *setting, struct itimerspec *previous) {
    return POSIX(timer_settime, id_of(timer), flags, setting, previous);
}
