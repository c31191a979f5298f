/*
 * Complex multiplication and division, under libgcc's names. As Annex G of C11 asks, an infinite operand gives an
 * infinite or zero result even where the plain formula gives NaN in both parts.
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
static struct parts shifted(struct parts x, int power) { return (struct parts){scalbnl(x.real, power), scalbnl(x.imaginary, power)}; }
static struct parts conjugate(struct parts x) { return (struct parts){x.real, -x.imaginary}; }

static struct parts multiply(struct parts x, struct parts y) {
    struct parts result = product(x, y);
    return is_lost(result) && (is_infinite(x) || is_infinite(y)) ? scaled(product(tamed(x), tamed(y)), INFINITY) : result;
}

/* The divisor is first scaled by a power of two, so that its square neither overflows nor vanishes. */
static struct parts divide(struct parts x, struct parts y) {
    int power = 0;
    if (is_finite(y)) frexpl(fmaxl(fabsl(y.real), fabsl(y.imaginary)), &power);
    y = shifted(y, -power);
    long double norm = y.real * y.real + y.imaginary * y.imaginary;
    struct parts top = product(x, conjugate(y)), result = shifted((struct parts){top.real / norm, top.imaginary / norm}, -power);
    if (!is_lost(result)) return result;
    if (norm == 0) return scaled(x, copysignl(INFINITY, y.real));
    if (is_infinite(x) && is_finite(y)) return scaled(product(tamed(x), conjugate(y)), INFINITY);
    if (is_infinite(y) && is_finite(x)) return scaled(product(x, conjugate(tamed(y))), 0);
    return result;
}

#define FUNCTION(type, name, operation)                                          \
    type _Complex name(type a, type b, type c, type d) {                         \
        struct parts result = operation((struct parts){a, b}, (struct parts){c, d}); \
        return __builtin_complex((type)result.real, (type)result.imaginary);     \
    }

#define FUNCTIONS(type, mode) FUNCTION(type, __mul##mode##3, multiply) FUNCTION(type, __div##mode##3, divide)

FUNCTIONS(float, sc)
FUNCTIONS(double, dc)
#if __LDBL_MANT_DIG__ == 64
FUNCTIONS(long double, xc)
#elif __LDBL_MANT_DIG__ == 113
FUNCTIONS(long double, tc)
#endif
