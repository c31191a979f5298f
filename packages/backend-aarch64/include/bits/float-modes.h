/* The rounding modes and exception flags of AArch64, as their bits in the registers FPCR and FPSR. */
#define FE_UPWARD 0x400000
#define FE_DOWNWARD 0x800000
#define FE_TOWARDZERO 0xc00000
#define FE_INVALID 1
#define FE_DIVBYZERO 2
#define FE_OVERFLOW 4
#define FE_UNDERFLOW 8
#define FE_INEXACT 16
#define FE_ALL_EXCEPT 31

#define __EXCEPTION_FLAGS_TYPE unsigned
#define __FENV_SPARE_SIZE 0
