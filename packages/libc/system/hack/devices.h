/* What the standard streams are joined to. */
#ifndef DEVICES_H
#define DEVICES_H

void __device_write(volatile int *port, int character);

/* Gives the next character of standard input, or EOF. */
int __device_read(void);

#endif
