/* Without a kernel, the library keeps the handlers and delivers the signals that the program sends to itself. */
#include "../../../source/posix/signals.h"
#include "../imported.h"
#include <stdlib.h>
#include <unistd.h>

static struct action {
    void (*handler)(int);
    int flags;
    signal_bits mask;
} actions[NSIG];

static signal_bits blocked, pending;

static int is_unstoppable(int number) { return number == SIGKILL || number == SIGSTOP; }

/* Nothing could continue a stopped program. POSIX discards the terminal's stop signals for such an orphan too. */
static int is_ignored(int number) {
    if (actions[number].handler != SIG_DFL) return actions[number].handler == SIG_IGN;
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH || number == SIGTSTP ||
           number == SIGTTIN || number == SIGTTOU;
}

static void run_handler(int number) {
    struct action action = actions[number];
    signal_bits outside = blocked;
    blocked |= action.mask | (action.flags & SA_NODEFER ? 0 : bit_of(number));
    if (action.flags & SA_RESETHAND) actions[number].handler = SIG_DFL;
    if (action.flags & SA_SIGINFO) {
        siginfo_t information = {number, 0, SI_USER, .si_pid = getpid(), .si_uid = getuid()};
        ((void (*)(int, siginfo_t *, void *))action.handler)(number, &information, NULL);
    } else {
        action.handler(number);
    }
    blocked = outside;
}

static void deliver_pending(void) {
    for (signal_bits ready; (ready = pending & (~blocked | bit_of(SIGKILL)));) {
        int number = __builtin_ctzll(ready) + 1;
        pending &= ~bit_of(number);
        if (is_ignored(number)) continue;
        if (actions[number].handler == SIG_DFL) __system_kill(number);
        run_handler(number);
    }
}

int raise(int number) {
    if (number == 0) return 0;
    if (!is_signal(number)) return fail_with(EINVAL);
    if (number == SIGSTOP) return fail_with(ENOSYS);
    pending |= bit_of(number);
    deliver_pending();
    return 0;
}

static void raise_broken_pipe(void) { raise(SIGPIPE); }

int __change_action(int number, const struct sigaction *action, struct sigaction *previous) {
    if (!is_signal(number) || (action && is_unstoppable(number))) return fail_with(EINVAL);
    struct action before = actions[number];
    if (action) {
        actions[number] = (struct action){action->sa_handler, action->sa_flags, bits_of(&action->sa_mask)};
        if (is_ignored(number)) pending &= ~bit_of(number);
        if (number == SIGPIPE) __raise_broken_pipe = raise_broken_pipe;
    }
    if (previous) {
        *previous = (struct sigaction){.sa_handler = before.handler, .sa_flags = before.flags};
        store_bits(&previous->sa_mask, before.mask);
    }
    return 0;
}

int sigprocmask(int change, const sigset_t *set, sigset_t *previous) {
    signal_bits before = blocked;
    if (set) {
        if ((unsigned)change > SIG_SETMASK) return fail_with(EINVAL);
        signal_bits bits = bits_of(set) & ~bit_of(SIGKILL) & ~bit_of(SIGSTOP);
        blocked = change == SIG_BLOCK ? blocked | bits : change == SIG_UNBLOCK ? blocked & ~bits : bits;
        if (blocked & bit_of(SIGPIPE)) __raise_broken_pipe = raise_broken_pipe;
    }
    if (previous) store_bits(previous, before);
    deliver_pending();
    return 0;
}

int sigpending(sigset_t *set) { return store_bits(set, pending), 0; }

int kill(pid_t process, int number) {
    if (process == getpid() || process == 0) return raise(number);
    /* Other processes may exist, but they cannot be reached. */
    return fail_with(ENOSYS);
}

void abort(void) {
    if (actions[SIGABRT].handler != SIG_DFL && actions[SIGABRT].handler != SIG_IGN) run_handler(SIGABRT);
    __system_kill(SIGABRT);
}
