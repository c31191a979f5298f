/* The emulator's devices, just above the keyboard. */
#ifndef PORTS_H
#define PORTS_H

#define OUTPUT_PORT ((volatile int *)24577)
#define INPUT_PORT ((volatile int *)24578)
#define EXIT_PORT ((volatile int *)24579)
#define ERROR_PORT ((volatile int *)24580)
#define FAULT_PORT ((volatile int *)24581)

enum { FAULT_ABORT = 3 };

#endif
