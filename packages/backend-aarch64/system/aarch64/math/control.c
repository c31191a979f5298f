/* The rounding mode is in the register FPCR, and the flags in FPSR. `long double` arithmetic uses neither. */
#include "../../../source/math/control.h"
#include <fenv.h>

#define READ(name) ({ unsigned long bits; __asm__ volatile("mrs %0, " #name : "=r"(bits)); bits; })
#define WRITE(name, bits) __asm__ volatile("msr " #name ", %0" : : "r"(bits))

enum { ROUNDING_BITS = FE_TOWARDZERO };

int __float_exceptions(void) { return READ(fpsr) & FE_ALL_EXCEPT; }
void __set_float_exceptions(int exceptions) { WRITE(fpsr, (READ(fpsr) & ~FE_ALL_EXCEPT) | exceptions); }
int __float_rounding(void) { return READ(fpcr) & ROUNDING_BITS; }

int __set_float_rounding(int mode) {
    if (mode & ~ROUNDING_BITS) return -1;
    WRITE(fpcr, (READ(fpcr) & ~ROUNDING_BITS) | mode);
    return 0;
}
