#include "../../system/system.h"
#include "process.h"
#include <stdlib.h>

char **environ;
const char *__program_name;
int (*__flush_at_exit)(void);
void (*__run_exit_handlers)(void);

void _Exit(int status) { __system_exit(status); }
void _exit(int status) { __system_exit(status); }

void exit(int status) {
    if (__run_exit_handlers) __run_exit_handlers();
    __run_destructors();
    /* A destructor may have called `atexit`. */
    if (__run_exit_handlers) __run_exit_handlers();
    if (__flush_at_exit) __flush_at_exit();
    __system_exit(status);
}
