/* With `__system_exit`, all of the system layer that this machine can have: it has no files, and no clock. */
#include "../system.h"
#include "ports.h"

void __system_kill(int signal) {
    (void)signal;
    for (;;) *FAULT_PORT = FAULT_ABORT;
}
