/* The signal functions that are the same whether a kernel or the library delivers signals. */
#define _GNU_SOURCE
#include "signals.h"
#include "../process/result.h"
#include <setjmp.h>
#include <string.h>

/* The signals whose handlers, by `siginterrupt`, are to interrupt system calls. */
static signal_bits interrupting;

int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
    return is_program_signal(number) ? __change_action(number, action, previous) : fail_with(EINVAL);
}

void (*signal(int number, void (*handler)(int)))(int) {
    if (!is_program_signal(number) || handler == SIG_ERR) return fail_with(EINVAL), SIG_ERR;
    struct sigaction action = {.sa_handler = handler, .sa_flags = interrupting & bit_of(number) ? 0 : SA_RESTART};
    return __change_action(number, &action, &action) < 0 ? SIG_ERR : action.sa_handler;
}

int siginterrupt(int number, int interrupts) {
    struct sigaction action;
    if (__change_action(number, NULL, &action) < 0) return -1;
    interrupting = interrupts ? interrupting | bit_of(number) : interrupting & ~bit_of(number);
    action.sa_flags = interrupts ? action.sa_flags & ~SA_RESTART : action.sa_flags | SA_RESTART;
    return __change_action(number, &action, NULL);
}

int killpg(pid_t group, int number) { return group < 0 ? fail_with(EINVAL) : kill(-group, number); }

/* Sets */

int sigemptyset(sigset_t *set) { return store_bits(set, 0), 0; }
int sigisemptyset(const sigset_t *set) { return !bits_of(set); }

int sigfillset(sigset_t *set) { return store_bits(set, ~RESERVED_SIGNALS), 0; }

int sigaddset(sigset_t *set, int number) {
    return is_program_signal(number) ? store_bits(set, bits_of(set) | bit_of(number)), 0 : fail_with(EINVAL);
}

int sigdelset(sigset_t *set, int number) {
    return is_program_signal(number) ? store_bits(set, bits_of(set) & ~bit_of(number)), 0 : fail_with(EINVAL);
}

int sigismember(const sigset_t *set, int number) {
    return is_signal(number) ? (bits_of(set) & bit_of(number)) != 0 : fail_with(EINVAL);
}

/* Long jumps */

/* The words of a `sigjmp_buf` that follow the registers. */
enum { HAS_MASK = 10, MASK };

void **__save_signal_mask(sigjmp_buf buffer, int saves_mask) {
    buffer[HAS_MASK] = saves_mask ? buffer : NULL;
    if (saves_mask) {
        sigset_t mask;
        sigprocmask(SIG_BLOCK, NULL, &mask);
        memcpy(buffer + MASK, &mask, sizeof(signal_bits));
    }
    return buffer;
}

void siglongjmp(sigjmp_buf buffer, int value) {
    if (buffer[HAS_MASK]) {
        sigset_t mask;
        sigprocmask(SIG_SETMASK, memcpy(&mask, buffer + MASK, sizeof(signal_bits)), NULL);
    }
    longjmp(buffer, value);
}
