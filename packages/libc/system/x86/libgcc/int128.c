/* libgcc's division and conversions for 128-bit integers, which are passed and returned like a struct of two words. */
#if __SIZEOF_LONG__ == 8
#include <stddef.h>
#include <stdint.h>

typedef struct { uint64_t low, high; } wide;

static int is_negative(wide value) { return value.high >> 63; }
static wide negated_if(int negates, wide value) { return negates ? (wide){-value.low, ~value.high + !value.low} : value; }
static wide magnitude_of(wide value) { return negated_if(is_negative(value), value); }
static int is_below(wide left, wide right) { return left.high != right.high ? left.high < right.high : left.low < right.low; }
static wide minus(wide left, wide right) { return (wide){left.low - right.low, left.high - right.high - (left.low < right.low)}; }
static int length_of(wide value) { return value.high ? 128 - __builtin_clzl(value.high) : value.low ? 64 - __builtin_clzl(value.low) : 0; }

wide __ashlti3(wide value, int count) {
    if (count >= 64) return (wide){0, value.low << (count - 64)};
    return count ? (wide){value.low << count, value.high << count | value.low >> (64 - count)} : value;
}

wide __lshrti3(wide value, int count) {
    if (count >= 64) return (wide){value.high >> (count - 64), 0};
    return count ? (wide){value.low >> count | value.high << (64 - count), value.high >> count} : value;
}

/* Division */

/* Divides two words by one. The high word is below the divisor, so the quotient fits; it is replaced by the remainder. */
static uint64_t divide_words(uint64_t *high, uint64_t low, uint64_t divisor) {
    __asm__("divq %2" : "+a"(low), "+d"(*high) : "r"(divisor) : "cc");
    return low;
}

wide __udivmodti4(wide dividend, wide divisor, wide *remainder) {
    wide quotient = {0, 0};
    if (!divisor.high) {
        uint64_t rest = dividend.high % divisor.low;
        quotient = (wide){divide_words(&rest, dividend.low, divisor.low), dividend.high / divisor.low};
        dividend = (wide){rest, 0};
    } else {
        /* The quotient has at most 64 bits, which long division finds one at a time. */
        for (int shift = length_of(dividend) - length_of(divisor); shift >= 0; shift--) {
            wide multiple = __ashlti3(divisor, shift);
            if (is_below(dividend, multiple)) continue;
            dividend = minus(dividend, multiple);
            quotient.low |= 1UL << shift;
        }
    }
    if (remainder) *remainder = dividend;
    return quotient;
}

wide __divmodti4(wide dividend, wide divisor, wide *remainder) {
    wide quotient = __udivmodti4(magnitude_of(dividend), magnitude_of(divisor), remainder);
    if (remainder) *remainder = negated_if(is_negative(dividend), *remainder);
    return negated_if(is_negative(dividend) != is_negative(divisor), quotient);
}

wide __udivti3(wide dividend, wide divisor) { return __udivmodti4(dividend, divisor, NULL); }
wide __divti3(wide dividend, wide divisor) { return __divmodti4(dividend, divisor, NULL); }
wide __umodti3(wide dividend, wide divisor) { return __udivmodti4(dividend, divisor, &dividend), dividend; }
wide __modti3(wide dividend, wide divisor) { return __divmodti4(dividend, divisor, &dividend), dividend; }

/* Conversions */

/* Each word is exact as a long double, so the sum is the only rounding. */
long double __floatuntixf(wide value) { return value.high * 0x1p64L + value.low; }
long double __floattixf(wide value) { return (int64_t)value.high * 0x1p64L + value.low; }

/*
 * Gives an exact long double that rounds to a narrower type as the integer would. Bits beyond the first 64 only
 * matter as being zero or not, so they are folded into the last bit that is kept.
 */
static long double shortened(wide value) {
    int dropped = length_of(value) - 64;
    if (dropped <= 0) return value.low;
    wide kept = __lshrti3(value, dropped);
    kept.low |= value.low << (64 - dropped) != 0;
    return __floatuntixf(__ashlti3(kept, dropped));
}

static long double shortened_signed(wide value) { return is_negative(value) ? -shortened(magnitude_of(value)) : shortened(value); }

double __floatuntidf(wide value) { return shortened(value); }
float __floatuntisf(wide value) { return shortened(value); }
double __floattidf(wide value) { return shortened_signed(value); }
float __floattisf(wide value) { return shortened_signed(value); }

wide __fixunsxfti(long double value) {
    uint64_t high = value * 0x1p-64L;
    return (wide){value - high * 0x1p64L, high};
}

wide __fixxfti(long double value) { return negated_if(value < 0, __fixunsxfti(value < 0 ? -value : value)); }
wide __fixunsdfti(double value) { return __fixunsxfti(value); }
wide __fixunssfti(float value) { return __fixunsxfti(value); }
wide __fixdfti(double value) { return __fixxfti(value); }
wide __fixsfti(float value) { return __fixxfti(value); }
#endif
