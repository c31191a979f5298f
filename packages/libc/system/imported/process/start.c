#include "../../../source/process/process.h"
#include "../../../source/stream/stream.h"
#include "../imported.h"
#include <stdlib.h>

int main(int argument_count, char **arguments, char **environment);

/* Null in a program that has no streams. */
extern FILE *stdout __attribute__((weak));

static int is_loaded;

static void spare_the_host(void) {}

/*
 * Starts code that another language calls. Since `exit` may never run, standard output holds nothing back. A broken
 * pipe gives EPIPE, and does not end the host's process.
 */
void __libc_load(char **environment) {
    __raise_broken_pipe = spare_the_host;
    environ = environment;
    __program_name = "";
    if (&stdout) stdout->buffering = _IONBF;
    is_loaded = 1;
    __run_constructors();
}

int __libc_start(int argument_count, char **arguments, char **environment) {
    environ = environment;
    __program_name = arguments[0];
    if (!is_loaded) __run_constructors();
    exit(main(argument_count, arguments, environ));
}
