#include "process.h"
#include <stdlib.h>

int main(int argument_count, char **arguments, char **environment);

int __libc_start(int argument_count, char **arguments, char **environment) {
    environ = environment;
    __program_name = arguments[0];
    __run_constructors();
    exit(main(argument_count, arguments, environment));
}
