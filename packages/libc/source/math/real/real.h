/*
 * The functions in this folder are written once, over the type `real`, for significands of 24, 53, 64 and 113 bits.
 * The including file defines `real`, NAME(function) and LIMIT(property of <float.h>).
 */
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>

#define PRECISION LIMIT(MANT_DIG)
#define MIN_EXPONENT LIMIT(MIN_EXP)
#define MAX_EXPONENT LIMIT(MAX_EXP)
#define BY_PRECISION(of_24, of_53, of_64, of_113) \
    (PRECISION == 24 ? (of_24) : PRECISION == 53 ? (of_53) : PRECISION == 64 ? (of_64) : (of_113))

/* From here up every number is an integer. */
#define FIRST_WHOLE ((real)1 / LIMIT(EPSILON))

/* Below this, a number's square is lost when added to one. */
#define SMALL ((real)BY_PRECISION(0x1p-13, 0x1p-28, 0x1p-33, 0x1p-57))

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define magnitude(x) NAME(__builtin_fabs)(x)
#define with_sign(x, sign) NAME(__builtin_copysign)(x, sign)
#define square_root(x) NAME(__builtin_sqrt)(x)

#if PRECISION == 24
typedef uint32_t significand;
#elif PRECISION <= 64
typedef uint64_t significand;
#else
typedef unsigned __int128 significand;
#endif

#define LEADING_BIT ((significand)1 << (PRECISION - 1))

/* `exponent_of` is as for frexp. These three take normal numbers only, and `assemble` takes a leading bit. */
#if PRECISION == 64
union stored {
    real value;
    struct { uint64_t digits; uint16_t top; };
};

ALWAYS_INLINE int exponent_of(real x) { return ((union stored){x}.top & 0x7fff) + MIN_EXPONENT - 1; }
ALWAYS_INLINE significand digits_of(real x) { return (union stored){x}.digits; }

ALWAYS_INLINE real assemble(significand digits, int exponent) {
    return (union stored){.digits = digits, .top = exponent - MIN_EXPONENT + 1}.value;
}
#else
union stored {
    real value;
    significand bits;
};

ALWAYS_INLINE int exponent_of(real x) {
    return ((int)((union stored){x}.bits >> (PRECISION - 1)) & (2 * MAX_EXPONENT - 1)) + MIN_EXPONENT - 1;
}

ALWAYS_INLINE significand digits_of(real x) { return ((union stored){x}.bits & (LEADING_BIT - 1)) | LEADING_BIT; }

ALWAYS_INLINE real assemble(significand digits, int exponent) {
    return (union stored){.bits = digits + ((significand)(exponent - MIN_EXPONENT) << (PRECISION - 1))}.value;
}
#endif

ALWAYS_INLINE real power_of_two(int power) { return assemble(LEADING_BIT, power + 1); }

/* Splits the magnitude of a finite number other than zero into a fraction from 1/2 up to 1, and a power of two. */
ALWAYS_INLINE real fraction_of(real x, int *exponent) {
    *exponent = 0;
    if (exponent_of(x) < MIN_EXPONENT) x *= FIRST_WHOLE, *exponent = 1 - PRECISION;
    *exponent += exponent_of(x);
    return assemble(digits_of(x), 0);
}

/* Multiplies by two to any power, with one rounding. */
static real scale(real x, int power) {
    if (power >= MIN_EXPONENT && power < MAX_EXPONENT) return x * power_of_two(power);
    if (x == 0 || !isfinite(x)) return x + x;
    int exponent;
    x = with_sign(fraction_of(x, &exponent), x);
    if (power > MAX_EXPONENT - exponent) return x * LIMIT(MAX) * LIMIT(MAX);
    if (power < MIN_EXPONENT - 2 * PRECISION - exponent) return x * LIMIT(MIN) * LIMIT(MIN);
    exponent += power;
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

ALWAYS_INLINE int nearest_int(real x) { return x + with_sign(0.5, x); }

static real domain_error(void) {
    volatile real zero = 0;
    errno = EDOM;
    return zero / zero;
}

static real pole(real sign) {
    volatile real zero = 0;
    errno = ERANGE;
    return with_sign(1, sign) / zero;
}

/* For a result whose true value is finite and not zero. */
ALWAYS_INLINE real in_range(real result) {
    if (result == 0 || magnitude(result) > LIMIT(MAX)) errno = ERANGE;
    return result;
}

/* The sum of `count` terms, whose coefficients lie `stride` apart. Two chains halve the wait for each step. */
ALWAYS_INLINE real polynomial(real x, const real *coefficients, int count, int stride) {
    real square = x * x, upper = coefficients[(count - 1) * stride], lower = coefficients[(count - 2) * stride];
    for (count -= 2; count >= 2; count -= 2) {
        upper = upper * square + coefficients[(count - 1) * stride];
        lower = lower * square + coefficients[(count - 2) * stride];
    }
    return count ? (upper * square + coefficients[0]) + lower * x : lower + upper * x;
}
