/* The emulator's ports. */
#include "devices.h"
#include "../system.h"
#include "ports.h"

void __device_write(volatile int *port, int character) { *port = character; }
int __device_read(void) { return *INPUT_PORT; }

void __system_exit(int status) {
    for (;;) *EXIT_PORT = status;
}
