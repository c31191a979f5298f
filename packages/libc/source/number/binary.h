/* Taking floating-point numbers apart and putting them together, for the widest type that the target has. */
#ifndef BINARY_H
#define BINARY_H

#include "../math/control.h"
#include "decimal.h"
#include <fenv.h>

/* What the rounding mode does to the magnitude of a number that is not exact. */
enum rounding { TO_NEAREST, TOWARD_ZERO, AWAY_FROM_ZERO };

#ifdef FE_UPWARD
static inline enum rounding rounding_for(int is_negative) {
    int mode = __float_rounding();
    return mode == FE_TONEAREST ? TO_NEAREST : mode == (is_negative ? FE_DOWNWARD : FE_UPWARD) ? AWAY_FROM_ZERO : TOWARD_ZERO;
}

/* Whether the magnitude of an inexact number goes up, given whether it would when rounding to nearest. */
#define ROUNDS_UP(rounding, when_nearest) ((rounding) == TO_NEAREST ? (when_nearest) : (rounding) == AWAY_FROM_ZERO)
#else
#define rounding_for(is_negative) TO_NEAREST
#define ROUNDS_UP(rounding, when_nearest) (when_nearest)
#endif

/* A finite number is `digits` times two to the `exponent`. Otherwise `digits` is zero for infinity. */
struct binary {
    significand digits;
    int exponent;
    int is_negative;
    int is_finite;
};

#if LDBL_MANT_DIG == 64

union stored_binary {
    long double value;
    struct { uint64_t digits; uint16_t sign_and_exponent; };
};

static inline void take_apart(long double value, struct binary *parts) {
    union stored_binary stored = {value};
    int field = stored.sign_and_exponent & 0x7fff;
    parts->is_negative = stored.sign_and_exponent >> 15;
    parts->is_finite = field != 0x7fff;
    parts->digits = parts->is_finite ? stored.digits : stored.digits << 1;
    parts->exponent = (field ? field : 1) + (LDBL_MIN_EXP - 1 - LDBL_MANT_DIG);
}

static inline long double power_of_two(int power) {
    return (union stored_binary){.digits = 1ULL << 63, .sign_and_exponent = power + LDBL_MAX_EXP - 1}.value;
}

#else

union stored_binary {
    long double value;
    significand bits;
};

#define LEADING_BIT ((significand)1 << (LDBL_MANT_DIG - 1))

static inline void take_apart(long double value, struct binary *parts) {
    enum { SIGN = 2 * LDBL_MAX_EXP };
    union stored_binary stored = {value};
    int top = stored.bits >> (LDBL_MANT_DIG - 1), field = top & (SIGN - 1);
    parts->is_negative = top >= SIGN;
    parts->is_finite = field != SIGN - 1;
    parts->digits = stored.bits & (LEADING_BIT - 1);
    if (field && parts->is_finite) parts->digits |= LEADING_BIT;
    parts->exponent = (field ? field : 1) + (LDBL_MIN_EXP - 1 - LDBL_MANT_DIG);
}

static inline long double power_of_two(int power) {
    return (union stored_binary){.bits = (significand)(power + LDBL_MAX_EXP - 1) << (LDBL_MANT_DIG - 1)}.value;
}

#endif
#endif
