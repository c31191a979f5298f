/* The routines of libgcc that gcc's objects call for bit counts, trapping arithmetic and integer powers. */
#include <stdint.h>
#include <stdlib.h>

/* In libgcc's names, `si` is 32 bits and `di` 64; `sf` is float, `df` double and `xf` long double. */
#define BIT_ROUTINES(mode, bits)                                                                           \
    int __popcount##mode##2(uint##bits##_t value) { return __builtin_popcountll(value); }                  \
    int __parity##mode##2(uint##bits##_t value) { return __builtin_popcountll(value) & 1; }                \
    int __clz##mode##2(uint##bits##_t value) { return value ? __builtin_clzll(value) - (64 - bits) : bits; } \
    int __ctz##mode##2(uint##bits##_t value) { return value ? __builtin_ctzll(value) : bits; }             \
    int __ffs##mode##2(uint##bits##_t value) { return value ? __builtin_ctzll(value) + 1 : 0; }            \
    int __clrsb##mode##2(int##bits##_t value) { return __clz##mode##2(value < 0 ? ~value : value) - 1; }   \
    uint##bits##_t __bswap##mode##2(uint##bits##_t value) { return __builtin_bswap##bits(value); }

BIT_ROUTINES(si, 32)
BIT_ROUTINES(di, 64)

/* For -ftrapv */

#define TRAPPING(operation, mode, type)                                 \
    type __##operation##v##mode##3(type left, type right) {             \
        type result;                                                    \
        if (__builtin_##operation##_overflow(left, right, &result)) abort(); \
        return result;                                                  \
    }

#define TRAPPING_ROUTINES(mode, type)                                    \
    TRAPPING(add, mode, type)                                            \
    TRAPPING(sub, mode, type)                                            \
    TRAPPING(mul, mode, type)                                            \
    type __negv##mode##2(type value) { return __subv##mode##3(0, value); } \
    type __absv##mode##2(type value) { return value < 0 ? __negv##mode##2(value) : value; }

TRAPPING_ROUTINES(si, int32_t)
TRAPPING_ROUTINES(di, int64_t)

/* For __builtin_powi, by repeated squaring */

#define POWER(mode, type)                                                                      \
    type __powi##mode##2(type base, int exponent) {                                            \
        type result = 1;                                                                       \
        for (unsigned rest = exponent < 0 ? 0U - exponent : exponent; rest; rest >>= 1) {      \
            if (rest & 1) result *= base;                                                      \
            if (rest > 1) base *= base;                                                        \
        }                                                                                      \
        return exponent < 0 ? 1 / result : result;                                             \
    }

POWER(sf, float)
POWER(df, double)
POWER(xf, long double)
