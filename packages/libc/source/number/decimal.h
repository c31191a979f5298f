/*
 * Exact conversion between binary and decimal floating point needs only one operation on long decimal numbers:
 * multiplying by a small integer. Doubling is a multiplication, and halving is multiplying by 5 and moving the point.
 */
#ifndef DECIMAL_H
#define DECIMAL_H

#include <float.h>
#include <limits.h>
#include <stdint.h>

/* A limb times a factor, plus a carry, must fit in a `limb_product`. */
#if INT_MAX > 32767
typedef uint32_t limb;
typedef uint64_t limb_product;
#define LIMB_DIGITS 9
#define LIMB_BASE 1000000000
#define LARGEST_FACTOR 0x80000000
#else
typedef int limb, limb_product;
#define LIMB_DIGITS 1
#define LIMB_BASE 10
#define LARGEST_FACTOR 3125
#endif

/* Holds the significand of any floating type. */
#if LDBL_MANT_DIG > 64
typedef unsigned __int128 significand;
#define SIGNIFICAND_BITS 128
#elif LDBL_MANT_DIG > 32
typedef uint64_t significand;
#define SIGNIFICAND_BITS 64
#else
typedef uint32_t significand;
#define SIGNIFICAND_BITS 32
#endif

/* The integer in `limbs`, least significant first, times ten to the `exponent`. */
struct decimal {
    limb *limbs;
    int count;
    int exponent;
};

/* Enough limbs for `digits` digits times two to the `power`, which adds under 3/4 of a digit a step either way. */
static inline int limbs_for(int digits, int power) {
    if (power < 0) power = -power;
    return (digits + power - (power >> 2)) / LIMB_DIGITS + 4;
}

void __decimal_multiply_add(struct decimal *number, limb factor, limb addend);

/* Multiplies by two to the `power`. */
void __decimal_scale(struct decimal *number, int power);

#endif
