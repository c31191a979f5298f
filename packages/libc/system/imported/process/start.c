#include "../../../source/process/process.h"
#include "../../../source/stream/stream.h"
#include <stdlib.h>

int main(int argument_count, char **arguments, char **environment);

/* Null in a program that has no streams. */
extern FILE *stdout __attribute__((weak));

static int is_loaded;

/* Starts code that another language calls. Since `exit` may never run, standard output holds nothing back. */
void __libc_load(char **environment) {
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
    exit(main(argument_count, arguments, environment));
}
