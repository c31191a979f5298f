/* The rounding modes and exception flags of the processor. One that lacks them rounds to nearest and defines none. */
#if defined __x86_64__ || defined __i386__
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00
#define FE_INVALID 1
#define FE_DIVBYZERO 4
#define FE_OVERFLOW 8
#define FE_UNDERFLOW 16
#define FE_INEXACT 32
#define FE_ALL_EXCEPT 61
#else
#define FE_ALL_EXCEPT 0
#endif

#define __EXCEPTION_FLAGS_TYPE unsigned short

/* What `__reserved` must add to make `fenv_t` as large as glibc's. */
#define __FENV_SPARE_SIZE (sizeof(long) == 8 ? 26 : 22)
