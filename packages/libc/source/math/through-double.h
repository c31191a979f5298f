/* Defines the functions of a type no wider than double, `real`, by those of double. */
#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdint.h>

#define IS_NARROWER (LIMIT(MANT_DIG) < DBL_MANT_DIG)

static inline real narrowed(double wide) {
    real result = wide;
    if (IS_NARROWER && (result == 0 || isinf(result)) && result != wide) errno = ERANGE;
    return result;
}

#define EXACT(function) real NAME(function)(real x) { return function(x); }
#define UNARY(function) real NAME(function)(real x) { return narrowed(function(x)); }
#define BINARY(function) real NAME(function)(real x, real y) { return narrowed(function(x, y)); }

EXACT(fabs) EXACT(ceil) EXACT(floor) EXACT(nearbyint) EXACT(rint) EXACT(round)
EXACT(trunc) EXACT(logb) EXACT(sqrt) EXACT(cbrt)
EXACT(acos) EXACT(asin) EXACT(atan) EXACT(cos) EXACT(sin) EXACT(tan)
EXACT(acosh) EXACT(asinh) EXACT(atanh) EXACT(tanh) EXACT(erf) EXACT(log)
EXACT(log10) EXACT(log1p) EXACT(log2)
UNARY(cosh) UNARY(sinh) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1)
UNARY(erfc) UNARY(lgamma) UNARY(tgamma)
BINARY(atan2) BINARY(hypot) BINARY(pow) BINARY(fmod) BINARY(remainder) BINARY(copysign)
BINARY(fdim) BINARY(fmax) BINARY(fmin)

int NAME(ilogb)(real x) { return ilogb(x); }
long NAME(lrint)(real x) { return lrint(x); }
long NAME(lround)(real x) { return lround(x); }
long long NAME(llrint)(real x) { return llrint(x); }
long long NAME(llround)(real x) { return llround(x); }
real NAME(frexp)(real x, int *exponent) { return frexp(x, exponent); }
real NAME(ldexp)(real x, int power) { return narrowed(ldexp(x, power)); }
real NAME(scalbn)(real x, int power) { return narrowed(scalbn(x, power)); }
real NAME(scalbln)(real x, long power) { return narrowed(scalbln(x, power)); }
real NAME(remquo)(real x, real y, int *low_bits) { return remquo(x, y, low_bits); }
real NAME(nan)(const char *payload) { return nan(payload); }
real NAME(nextafter)(real x, real goal) { return NAME(nexttoward)(x, goal); }

real NAME(modf)(real x, real *whole) {
    double wide, fraction = modf(x, &wide);
    *whole = wide;
    return fraction;
}

void NAME(sincos)(real x, real *sine, real *cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}

#if IS_NARROWER
float nexttowardf(float x, long double goal) {
    if (isunordered(x, goal)) return x + goal;
    if (x == goal) return goal;
    union { float value; uint32_t bits; } next = {x == 0 ? (goal < 0 ? -0.0f : 0.0f) : x};
    next.bits += x == 0 || (goal > x) == (x > 0) ? 1 : -1;
    if (!isnormal(next.value)) errno = ERANGE;
    return next.value;
}

/* The product is exact as a double. An inexact sum is given an odd last bit, so that narrowing rounds it rightly. */
float fmaf(float x, float y, float z) {
    double product = (double)x * y;
    union { double value; uint64_t bits; } sum = {product + z};
    double z_part = sum.value - product, error = (product - (sum.value - z_part)) + (z - z_part);
    if (isfinite(sum.value) && error != 0 && !(sum.bits & 1)) sum.bits += (error > 0) == (sum.value > 0) ? 1 : -1;
    return sum.value;
}
#else
real NAME(nexttoward)(real x, long double goal) { return nexttoward(x, goal); }
real NAME(fma)(real x, real y, real z) { return fma(x, y, z); }
#endif
