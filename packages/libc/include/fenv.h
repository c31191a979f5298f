#ifndef _FENV_H
#define _FENV_H

#include <bits/float-modes.h>

typedef __EXCEPTION_FLAGS_TYPE fexcept_t;
typedef struct { int __rounding; fexcept_t __exceptions; char __reserved[__FENV_SPARE_SIZE]; } fenv_t;

#define FE_DFL_ENV ((const fenv_t *)-1)
#define FE_TONEAREST 0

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
