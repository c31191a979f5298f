/* Signals. The kernel keeps all the state and delivers every signal, those from `raise` too. */
#include "../../../source/posix/signals.h"
#include "../call.h"
#include <stdlib.h>
#include <unistd.h>

struct kernel_action {
    void (*handler)(int);
    unsigned long flags;
    void (*restorer)(void);
    signal_bits mask;
};

int __change_action(int number, const struct sigaction *action, struct sigaction *previous) {
    enum { HAS_RESTORER = 0x4000000 };
    struct kernel_action wanted, found;
    if (action) {
        unsigned flags = action->sa_flags | HAS_RESTORER;
        wanted = (struct kernel_action){action->sa_handler, flags, signal_return_for(flags & SA_SIGINFO), bits_of(&action->sa_mask)};
    }
    if (POSIX(rt_sigaction, number, action ? &wanted : NULL, &found, SIGNAL_SET_SIZE) < 0) return -1;
    if (previous) {
        *previous = (struct sigaction){.sa_handler = found.handler, .sa_flags = found.flags & ~HAS_RESTORER};
        store_bits(&previous->sa_mask, found.mask);
    }
    return 0;
}

int sigprocmask(int change, const sigset_t *set, sigset_t *previous) {
    signal_bits bits = set ? bits_of(set) & ~RESERVED_SIGNALS : 0;
    return POSIX(rt_sigprocmask, change, set ? &bits : NULL, previous, SIGNAL_SET_SIZE);
}

static int signal_this_thread(int number) { return LINUX(tgkill, LINUX(getpid), LINUX(gettid), number); }

/* Signals are blocked meanwhile. Otherwise a handler could fork, and its child would then signal the parent. */
int raise(int number) {
    signal_bits all = -1, mask;
    LINUX(rt_sigprocmask, SIG_BLOCK, &all, &mask, SIGNAL_SET_SIZE);
    int result = signal_this_thread(number);
    LINUX(rt_sigprocmask, SIG_SETMASK, &mask, NULL, SIGNAL_SET_SIZE);
    return checked(result);
}

int kill(pid_t process, int number) { return POSIX(kill, process, number); }

/* A handler gets one chance to leave by a long jump. If it returns, or the signal is ignored, the process still ends. */
void abort(void) {
    signal_bits only = bit_of(SIGABRT);
    for (int attempt = 0; attempt < 2; attempt++) {
        LINUX(rt_sigprocmask, SIG_UNBLOCK, &only, NULL, SIGNAL_SET_SIZE);
        signal_this_thread(SIGABRT);
        LINUX(rt_sigaction, SIGABRT, &(struct kernel_action){SIG_DFL}, NULL, SIGNAL_SET_SIZE);
    }
    __system_exit(128 + SIGABRT);
}

int sigqueue(pid_t process, int number, union sigval value) {
    siginfo_t information = {number, 0, SI_QUEUE, .__room = {0}};
    information.si_pid = getpid();
    information.si_uid = getuid();
    information.si_value = value;
    return POSIX(rt_sigqueueinfo, process, number, &information);
}

int sigaltstack(const stack_t *stack, stack_t *previous) { return POSIX(sigaltstack, stack, previous); }

/* Waiting */

int sigpending(sigset_t *set) { return POSIX(rt_sigpending, set, SIGNAL_SET_SIZE); }
int sigsuspend(const sigset_t *mask) { return BLOCKING(rt_sigsuspend, mask, SIGNAL_SET_SIZE); }
int pause(void) { return BLOCKING(ppoll, NULL, 0, NULL, NULL); }

int sigtimedwait(const sigset_t *set, siginfo_t *information, const struct timespec *timeout) {
    return BLOCKING(rt_sigtimedwait, set, information, timeout, SIGNAL_SET_SIZE);
}

int sigwaitinfo(const sigset_t *set, siginfo_t *information) { return sigtimedwait(set, information, NULL); }

int sigwait(const sigset_t *set, int *number) {
    int result;
    do result = CANCELLABLE(LINUX(rt_sigtimedwait, set, NULL, NULL, SIGNAL_SET_SIZE));
    while (result == -EINTR);
    if (result < 0) return -result;
    *number = result;
    return 0;
}
