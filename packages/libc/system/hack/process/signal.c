/* ISO C's signals only, which nothing but `raise` and `abort` can send. */
#include "../../system.h"
#include <signal.h>
#include <stdlib.h>

static void (*handlers[SIGTERM + 1])(int);

void (*signal(int number, void (*handler)(int)))(int) {
    if (number < 1 || number > SIGTERM) return SIG_ERR;
    void (*previous)(int) = handlers[number];
    handlers[number] = handler;
    return previous;
}

static void run_handler(int number) {
    if (handlers[number] == SIG_DFL) __system_kill(number);
    if (handlers[number] != SIG_IGN) handlers[number](number);
}

int raise(int number) {
    if (number < 1 || number > SIGTERM) return -1;
    run_handler(number);
    return 0;
}

void abort(void) {
    run_handler(SIGABRT);
    __system_kill(SIGABRT);
}
