/*
 * The shared `rintl` and its kin leave rounding to an addition, which here is software and always rounds to nearest. So
 * they get other names, and the functions below read the mode themselves.
 */
#define rintl __nearest_rintl
#define lrintl __nearest_lrintl
#define llrintl __nearest_llrintl
#define nearbyintl __nearest_nearbyintl
#include "../../../source/math/long-double.c"
#undef rintl
#undef lrintl
#undef llrintl
#undef nearbyintl
#include <fenv.h>

long double nearbyintl(long double x) {
    switch (__float_rounding()) {
    case FE_UPWARD: return ceill(x);
    case FE_DOWNWARD: return floorl(x);
    case FE_TOWARDZERO: return truncl(x);
    default: return nearby_integer(x);
    }
}

long double rintl(long double x) {
    long double whole = nearbyintl(x);
    if (whole < x || whole > x) __set_float_exceptions(__float_exceptions() | FE_INEXACT);
    return whole;
}

long lrintl(long double x) { return rintl(x); }
long long llrintl(long double x) { return rintl(x); }
