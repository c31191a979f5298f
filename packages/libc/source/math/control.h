/* What <fenv.h> asks of the machine. */
#ifndef CONTROL_H
#define CONTROL_H

int __float_exceptions(void);
void __set_float_exceptions(int exceptions);
int __float_rounding(void);

/* Returns 0, or -1 if the machine has no such mode. */
int __set_float_rounding(int mode);

#endif
