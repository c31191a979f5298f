/*
 * libgcc's complex multiplication and division, for float and double. As Annex G of C11 asks, an infinite operand gives
 * an infinite or zero result even where the plain formula gives NaN in both parts.
 */
#include <math.h>

struct parts { long double real, imaginary; };

static int is_infinite(struct parts number) { return isinf(number.real) || isinf(number.imaginary); }
static int is_finite(struct parts number) { return isfinite(number.real) && isfinite(number.imaginary); }
static int is_lost(struct parts number) { return isnan(number.real) && isnan(number.imaginary); }

/* For an infinite number, its direction in units of 1. For any other, the number with 0 in the place of NaN. */
static struct parts tamed(struct parts number) {
    long double real = number.real, imaginary = number.imaginary;
    if (is_infinite(number)) return (struct parts){copysignl(!!isinf(real), real), copysignl(!!isinf(imaginary), imaginary)};
    return (struct parts){isnan(real) ? copysignl(0, real) : real, isnan(imaginary) ? copysignl(0, imaginary) : imaginary};
}

static struct parts product(struct parts x, struct parts y) {
    return (struct parts){x.real * y.real - x.imaginary * y.imaginary, x.real * y.imaginary + x.imaginary * y.real};
}

static struct parts scaled(struct parts x, long double factor) { return (struct parts){x.real * factor, x.imaginary * factor}; }
static struct parts conjugate(struct parts x) { return (struct parts){x.real, -x.imaginary}; }

static struct parts multiply(struct parts x, struct parts y) {
    struct parts result = product(x, y);
    return is_lost(result) && (is_infinite(x) || is_infinite(y)) ? scaled(product(tamed(x), tamed(y)), INFINITY) : result;
}

/* The square of any double fits in a long double, so nothing needs scaling. */
static struct parts divide(struct parts x, struct parts y) {
    long double norm = y.real * y.real + y.imaginary * y.imaginary;
    struct parts top = product(x, conjugate(y)), result = {top.real / norm, top.imaginary / norm};
    if (!is_lost(result)) return result;
    if (norm == 0) return scaled(x, copysignl(INFINITY, y.real));
    if (is_infinite(x) && is_finite(y)) return scaled(product(tamed(x), conjugate(y)), INFINITY);
    if (is_infinite(y) && is_finite(x)) return scaled(product(x, conjugate(tamed(y))), 0);
    return result;
}

/* Complex results are returned like these structs, except that x86-32 returns a complex float like a 64-bit integer. */
struct complex_double { double real, imaginary; };
struct complex_float { float real, imaginary; };

#ifdef __i386__
typedef unsigned long long float_result;
#else
typedef struct complex_float float_result;
#endif

static struct complex_double as_double(struct parts number) { return (struct complex_double){number.real, number.imaginary}; }

static float_result as_float(struct parts number) {
    return (union { struct complex_float parts; float_result result; }){{number.real, number.imaginary}}.result;
}

#define OPERANDS (struct parts){a, b}, (struct parts){c, d}

struct complex_double __muldc3(double a, double b, double c, double d) { return as_double(multiply(OPERANDS)); }
struct complex_double __divdc3(double a, double b, double c, double d) { return as_double(divide(OPERANDS)); }
float_result __mulsc3(float a, float b, float c, float d) { return as_float(multiply(OPERANDS)); }
float_result __divsc3(float a, float b, float c, float d) { return as_float(divide(OPERANDS)); }
