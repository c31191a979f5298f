#ifndef SIGNALS_H
#define SIGNALS_H

#include <signal.h>

/* The used part of a `sigset_t`. Signal N is bit N - 1. */
typedef unsigned long long signal_bits;

static inline int is_signal(int number) { return number > 0 && number < NSIG; }
static inline signal_bits bit_of(int number) { return 1ULL << (number - 1); }

/* The two signals below SIGRTMIN are the library's own, and a program can neither block nor handle them. */
#define RESERVED_SIGNALS (bit_of(SIGRTMIN - 1) | bit_of(SIGRTMIN - 2))

static inline int is_program_signal(int number) { return is_signal(number) && !(bit_of(number) & RESERVED_SIGNALS); }
static inline void store_bits(sigset_t *set, signal_bits bits) { __builtin_memcpy(set, &bits, sizeof bits); }

static inline signal_bits bits_of(const sigset_t *set) {
    signal_bits bits;
    __builtin_memcpy(&bits, set, sizeof bits);
    return bits;
}

/* `sigaction`, under a name that a program cannot take. Each system defines it. */
int __change_action(int number, const struct sigaction *action, struct sigaction *previous);

#endif
