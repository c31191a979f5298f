/* Only x86 has modes and flags. Elsewhere rounding is to nearest, and the macros for the rest are not defined. */
#ifndef _FENV_H
#define _FENV_H

typedef unsigned short fexcept_t;

/* The size is glibc's. */
typedef struct { int __rounding; fexcept_t __exceptions; int __reserved[sizeof(long) == 8 ? 6 : 5]; } fenv_t;

#define FE_DFL_ENV ((const fenv_t *)-1)
#define FE_TONEAREST 0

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

int feclearexcept(int);
int feraiseexcept(int);
int fetestexcept(int);
int fegetexceptflag(fexcept_t *, int);
int fesetexceptflag(const fexcept_t *, int);
int fegetround(void);
int fesetround(int);
int fegetenv(fenv_t *);
int fesetenv(const fenv_t *);
int feholdexcept(fenv_t *);
int feupdateenv(const fenv_t *);

#endif
