/* No exception is ever set to trap, so raising one is only setting its flag. */
#include "control.h"
#include <fenv.h>

static int change_exceptions(int changed, int raised) {
    __set_float_exceptions((__float_exceptions() & ~changed) | (raised & changed & FE_ALL_EXCEPT));
    return 0;
}

int feclearexcept(int exceptions) { return change_exceptions(exceptions, 0); }
int feraiseexcept(int exceptions) { return change_exceptions(exceptions, exceptions); }
int fesetexceptflag(const fexcept_t *flags, int exceptions) { return change_exceptions(exceptions, *flags); }
int fetestexcept(int exceptions) { return __float_exceptions() & exceptions; }
int fegetround(void) { return __float_rounding(); }
int fesetround(int mode) { return __set_float_rounding(mode); }

int fegetexceptflag(fexcept_t *flags, int exceptions) {
    *flags = fetestexcept(exceptions);
    return 0;
}

int fegetenv(fenv_t *environment) {
    *environment = (fenv_t){__float_rounding(), __float_exceptions()};
    return 0;
}

int fesetenv(const fenv_t *environment) {
    fenv_t wanted = environment == FE_DFL_ENV ? (fenv_t){FE_TONEAREST, 0} : *environment;
    __set_float_exceptions(wanted.__exceptions);
    return __set_float_rounding(wanted.__rounding);
}

int feholdexcept(fenv_t *environment) { return fegetenv(environment) | feclearexcept(FE_ALL_EXCEPT); }

int feupdateenv(const fenv_t *environment) {
    int raised = __float_exceptions(), result = fesetenv(environment);
    return result | feraiseexcept(raised);
}
