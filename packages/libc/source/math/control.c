/* For a machine that always rounds to nearest and keeps no flags. */
#include "control.h"
#include <fenv.h>

int __float_exceptions(void) { return 0; }
void __set_float_exceptions(int exceptions) { (void)exceptions; }
int __float_rounding(void) { return FE_TONEAREST; }
int __set_float_rounding(int mode) { return mode == FE_TONEAREST ? 0 : -1; }
