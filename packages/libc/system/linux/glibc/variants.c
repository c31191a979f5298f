/* Symbols that have another meaning in glibc than the function of that name has in POSIX and in our headers. */
#include "../../../source/posix/signals.h"
#include <errno.h>
#include <string.h>

char *gnu_strerror_r(int number, char *text, size_t size) __asm__("strerror_r");

/* It gives the message itself, and uses the buffer only for an unknown number. */
char *gnu_strerror_r(int number, char *text, size_t size) {
    return strerror_r(number, text, size) == EINVAL ? text : strerror(number);
}

/* `signal` under a strict -std: the handler runs once. */
void (*__sysv_signal(int number, void (*handler)(int)))(int) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_NODEFER}, previous;
    return __change_action(number, &action, &previous) < 0 ? SIG_ERR : previous.sa_handler;
}
