/* The library keeps its own record of handlers and delivers `raise` itself, so that it works on every machine. */
#include "signal.h"
#include "result.h"
#include <setjmp.h>
#include <stdlib.h>

static struct sigaction actions[NSIG];
static unsigned long long blocked, pending;

static int is_signal(int number) { return number > 0 && number < NSIG; }
static unsigned long long bit_of(int number) { return 1ULL << (number - 1); }

static int is_ignored_by_default(int number) {
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH;
}

static int set_action(int number, const struct sigaction *action, struct sigaction *previous) {
    if (!is_signal(number) || (action && (number == SIGKILL || number == SIGSTOP))) return fail_with(EINVAL);
    struct sigaction before = actions[number];
    if (action) actions[number] = *action;
    __publish_signal_action(number, action, &before);
    if (previous) *previous = before;
    return 0;
}

int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
    return set_action(number, action, previous);
}

void (*signal(int number, void (*handler)(int)))(int) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, previous;
    return set_action(number, &action, &previous) < 0 ? SIG_ERR : previous.sa_handler;
}

static void run_handler(int number) {
    struct sigaction action = actions[number];
    if (action.sa_flags & SA_RESETHAND) signal(number, SIG_DFL);
    if (action.sa_flags & SA_SIGINFO) action.sa_sigaction(number, &(siginfo_t){.si_signo = number}, NULL);
    else action.sa_handler(number);
}

static void deliver_pending(void) {
    while (pending & ~blocked) {
        int number = __builtin_ctzll(pending & ~blocked) + 1;
        const struct sigaction *action = &actions[number];
        pending &= ~bit_of(number);
        if (action->sa_handler == SIG_IGN) continue;
        if (action->sa_handler == SIG_DFL) {
            if (is_ignored_by_default(number)) continue;
            __system_kill(number);
        }
        unsigned long long outside = blocked;
        blocked |= action->sa_mask.__bits | (action->sa_flags & SA_NODEFER ? 0 : bit_of(number));
        run_handler(number);
        blocked = outside;
    }
}

int raise(int number) {
    if (number == 0) return 0;
    if (!is_signal(number)) return fail_with(EINVAL);
    pending |= bit_of(number);
    deliver_pending();
    return 0;
}

void abort(void) {
    void (*handler)(int) = actions[SIGABRT].sa_handler;
    if (handler != SIG_DFL && handler != SIG_IGN) run_handler(SIGABRT);
    __system_kill(SIGABRT);
}

int sigprocmask(int change, const sigset_t *set, sigset_t *previous) {
    if (set && (unsigned)change > SIG_SETMASK) return fail_with(EINVAL);
    sigset_t before = {blocked};
    __publish_signal_mask(change, set, &before);
    if (set && change == SIG_BLOCK) blocked |= set->__bits;
    if (set && change == SIG_UNBLOCK) blocked &= ~set->__bits;
    if (set && change == SIG_SETMASK) blocked = set->__bits;
    if (previous) *previous = before;
    deliver_pending();
    return 0;
}

int sigemptyset(sigset_t *set) {
    set->__bits = 0;
    return 0;
}

int sigfillset(sigset_t *set) {
    set->__bits = -1;
    return 0;
}

int sigaddset(sigset_t *set, int number) {
    if (!is_signal(number)) return fail_with(EINVAL);
    set->__bits |= bit_of(number);
    return 0;
}

int sigdelset(sigset_t *set, int number) {
    if (!is_signal(number)) return fail_with(EINVAL);
    set->__bits &= ~bit_of(number);
    return 0;
}

int sigismember(const sigset_t *set, int number) {
    return is_signal(number) ? (set->__bits & bit_of(number)) != 0 : fail_with(EINVAL);
}

void **__save_signal_mask(sigjmp_buf buffer, int saves_mask) {
    sigset_t mask = {0};
    if (saves_mask) sigprocmask(SIG_BLOCK, NULL, &mask);
    buffer->__has_mask = saves_mask;
    buffer->__mask = mask.__bits;
    return buffer->__frame;
}

void siglongjmp(sigjmp_buf buffer, int value) {
    if (buffer->__has_mask) sigprocmask(SIG_SETMASK, &(sigset_t){buffer->__mask}, NULL);
    longjmp(buffer->__frame, value);
}
