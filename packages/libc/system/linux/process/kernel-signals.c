#include "../../../source/process/signal.h"
#include "../call.h"

/* The backend's runtime supplies this: it makes the rt_sigreturn call. */
void __linux_signal_return(void);

struct kernel_action {
    void (*handler)(int);
    unsigned long flags;
    void (*restorer)(void);
    sigset_t mask;
};

/* SA_SIGINFO is always set, so that x86-32 returns from a handler in the same way as x86-64. */
void __publish_signal_action(int number, const struct sigaction *action, struct sigaction *previous) {
    enum { HAS_RESTORER = 0x4000000 };
    struct kernel_action wanted, found;
    if (action) {
        unsigned flags = action->sa_flags | SA_SIGINFO | HAS_RESTORER;
        wanted = (struct kernel_action){action->sa_handler, flags, __linux_signal_return, action->sa_mask};
    }
    if (LINUX(RT_SIGACTION, number, action ? &wanted : 0, &found, sizeof(sigset_t)) < 0) return;
    /* The parent may have left the signal ignored. */
    if (found.handler == SIG_IGN) previous->sa_handler = SIG_IGN;
}

void __publish_signal_mask(int change, const sigset_t *set, sigset_t *previous) {
    LINUX(RT_SIGPROCMASK, change, set, previous, sizeof *set);
}

void __system_kill(int number) {
    struct kernel_action by_default = {SIG_DFL};
    sigset_t only = {1ULL << (number - 1)};
    LINUX(RT_SIGACTION, number, &by_default, 0, sizeof only);
    LINUX(RT_SIGPROCMASK, SIG_UNBLOCK, &only, 0, sizeof only);
    LINUX(KILL, LINUX(GETPID), number);
    __system_exit(128 + number);
}
