#include "../../../source/process/process.h"
#include "../../system.h"
#include <stdlib.h>

void (*__run_exit_handlers)(void);

void _Exit(int status) { __system_exit(status); }

void exit(int status) {
    if (__run_exit_handlers) __run_exit_handlers();
    __run_destructors();
    /* A destructor may have called `atexit`. */
    if (__run_exit_handlers) __run_exit_handlers();
    __system_exit(status);
}
