#include "../../../source/process/process.h"
#include <stdlib.h>

int main(int argument_count, char **arguments, char **environment);

int __libc_start(void) {
    static char *arguments[] = {"", NULL};
    __run_constructors();
    exit(main(1, arguments, arguments + 1));
}
