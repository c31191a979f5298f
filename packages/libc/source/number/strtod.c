/* Correctly rounded in the current rounding mode, for input of any length. */
#include "binary.h"
#include "digits.h"
#include <errno.h>
#include <stdlib.h>

struct format {
    int precision;
    int min_exponent, max_exponent;
    /* No halfway point between two neighbours has more significant digits than this. */
    int deciding_digits;
};

#define FORMAT(type) {type##_MANT_DIG, type##_MIN_EXP, type##_MAX_EXP, type##_MANT_DIG - type##_MIN_EXP * 3L / 4}

static const struct format float_format = FORMAT(FLT), double_format = FORMAT(DBL), long_double_format = FORMAT(LDBL);

/* Far beyond every format, yet safe to add and to multiply by four. */
#define HUGE_EXPONENT (INT_MAX / 16)

/* `count` significant digits, with perhaps a point among them, read as an integer and scaled by the exponents. */
struct numeral {
    const char *digits;
    int count, base;
    int decimal_exponent, binary_exponent;
    enum rounding rounding;
};

static int skip_word(const char **text, const char *word) {
    const char *next = *text;
    for (; *word; word++) {
        if ((*next++ | 32) != *word) return 0;
    }
    *text = next;
    return 1;
}

static void skip_nan_payload(const char **text) {
    const char *next = *text;
    if (*next++ != '(') return;
    while (digit_value(*next) < 36 || *next == '_') next++;
    if (*next == ')') *text = next + 1;
}

static int read_exponent(const char **text, int letter) {
    const char *next = *text;
    if ((*next++ | 32) != letter) return 0;
    int is_negative = *next == '-', exponent = 0;
    if (*next == '-' || *next == '+') next++;
    for (; digit_value(*next) < 10; *text = ++next) {
        if (exponent < HUGE_EXPONENT) exponent = exponent * 10 + (*next - '0');
    }
    return is_negative ? -exponent : exponent;
}

static int starts_numeral(const char *text, int base) { return digit_value(text[*text == '.']) < base; }

static void read_numeral(const char **text, struct numeral *numeral) {
    const char *next = *text;
    int base = next[0] == '0' && (next[1] | 32) == 'x' && starts_numeral(next + 2, 16) ? 16 : 10;
    int seen = 0, count = 0, fraction_digits = 0, has_point = 0;
    if (base == 16) next += 2;
    for (;; next++) {
        if (*next == '.' && !has_point) {
            has_point = 1;
            continue;
        }
        if (digit_value(*next) >= base) break;
        fraction_digits += has_point;
        if (seen == 0 && *next == '0') continue;
        if (seen++ == 0) numeral->digits = next;
        if (*next != '0') count = seen;
    }
    int places = seen - count - fraction_digits;
    numeral->count = count;
    numeral->base = base;
    numeral->decimal_exponent = base == 10 ? places + read_exponent(&next, 'e') : 0;
    numeral->binary_exponent = base == 16 ? 4 * places + read_exponent(&next, 'p') : 0;
    *text = next;
}

/* The power is applied in halves, since by itself it may be beyond the range of the type. */
static long double scaled(significand digits, int exponent) {
    return digits * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

static long double too_large(const struct numeral *numeral, const struct format *format) {
    errno = ERANGE;
    if (ROUNDS_UP(numeral->rounding, 1)) return __builtin_huge_vall();
    return scaled((significand)-1 >> (SIGNIFICAND_BITS - format->precision), format->max_exponent - format->precision);
}

static long double too_small(const struct numeral *numeral, const struct format *format) {
    errno = ERANGE;
    return ROUNDS_UP(numeral->rounding, 0) ? scaled(1, format->min_exponent - format->precision) : 0;
}

/* The last digit is never zero, so when digits are dropped a 1 in their place keeps the number on its side of a tie. */
static void load_digits(struct decimal *number, const struct numeral *numeral, int count) {
    const char *next = numeral->digits;
    for (int left = count; left;) {
        limb factor = 1, group = 0;
        for (; left && factor <= LARGEST_FACTOR / 16; left--, next++) {
            if (*next == '.') next++;
            group = group * numeral->base + (left == 1 && count < numeral->count ? 1 : digit_value(*next));
            factor *= numeral->base;
        }
        __decimal_multiply_add(number, factor, group);
    }
}

/* Leaves a whole number of limbs after the point, at least one, and returns how many. */
static int align_point(struct decimal *number) {
    for (; number->exponent >= 0 || number->exponent % LIMB_DIGITS; number->exponent--) {
        __decimal_multiply_add(number, 10, 0);
    }
    return -number->exponent / LIMB_DIGITS;
}

static significand integer_part(const struct decimal *number, int point) {
    significand value = 0;
    for (int index = number->count - 1; index >= point; index--) value = value * LIMB_BASE + number->limbs[index];
    return value;
}

/* Scales the number until its integer part is the significand; the fraction then decides the rounding. */
static long double convert_exactly(struct numeral *numeral, const struct format *format) {
    int count = numeral->count < format->deciding_digits ? numeral->count : format->deciding_digits;
    int lowest_exponent = format->min_exponent - format->precision;

    /* The value is below two to the `magnitude`, by a few bits at most: 27214 / 8192 is just over log2(10). */
    int magnitude = numeral->count + numeral->decimal_exponent;
    if (numeral->base == 16) {
        magnitude = 4 * numeral->count + numeral->binary_exponent;
        numeral->binary_exponent += 4 * (numeral->count - count);
    } else {
        if (abs(magnitude) > format->max_exponent) return magnitude < 0 ? too_small(numeral, format) : too_large(numeral, format);
        numeral->decimal_exponent = magnitude - count;
        magnitude = (magnitude * 27214L >> 13) + 2;
    }
    if (magnitude > format->max_exponent + 8) return too_large(numeral, format);
    if (magnitude < lowest_exponent - 1) return too_small(numeral, format);

    int exponent = magnitude - format->precision;
    if (exponent < lowest_exponent) exponent = lowest_exponent;
    int power = numeral->binary_exponent - exponent;
    limb limbs[limbs_for(count + count / 4 + format->precision, power)];
    struct decimal number = {limbs, 0, numeral->decimal_exponent};
    load_digits(&number, numeral, count);
    __decimal_scale(&number, power);
    int point = align_point(&number);

    significand leading_bit = (significand)1 << (format->precision - 1), digits;
    for (; (digits = integer_part(&number, point)) < leading_bit && exponent > lowest_exponent; exponent--) {
        __decimal_multiply_add(&number, 2, 0);
    }
    limb first = point <= number.count ? limbs[point - 1] : 0, rest = 0;
    for (int index = 0; index < point - 1 && index < number.count; index++) rest |= limbs[index];
    if (digits < leading_bit && (first || rest)) errno = ERANGE;
    int is_past_half = first > LIMB_BASE / 2 || (first == LIMB_BASE / 2 && (rest || digits & 1));
    if ((first || rest) && ROUNDS_UP(numeral->rounding, is_past_half)) {
        if (digits++ == leading_bit - 1 + leading_bit) digits = leading_bit, exponent++;
    }
    if (exponent + format->precision > format->max_exponent) return too_large(numeral, format);
    return scaled(digits, exponent);
}

#if DBL_MANT_DIG == 53
/* When the digits and the power of ten are both exact as doubles, one operation rounds correctly. */
static int convert_quickly(const struct numeral *numeral, double *result) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int exponent = numeral->decimal_exponent, left = numeral->count;
    if (numeral->base != 10 || left > DBL_DIG || exponent < -22 || exponent > 22) return 0;
    int64_t digits = 0;
    for (const char *next = numeral->digits; left; next++) {
        if (*next != '.') digits = digits * 10 + (*next - '0'), left--;
    }
    *result = exponent < 0 ? digits / powers[-exponent] : digits * powers[exponent];
    return 1;
}
#endif

static long double convert(struct numeral *numeral, const struct format *format) {
    if (numeral->count == 0) return 0;
#if DBL_MANT_DIG == 53
    double result;
    int is_usual = format->precision == DBL_MANT_DIG && numeral->rounding == TO_NEAREST;
    if (is_usual && convert_quickly(numeral, &result)) return result;
#endif
    return convert_exactly(numeral, format);
}

/* The result is exact in the given format, so narrowing it rounds nothing. */
static long double parse(const char *text, char **end, const struct format *format) {
    const char *next = text;
    int is_negative = skip_sign(&next);
    long double value = 0;
    if (starts_numeral(next, 10)) {
        struct numeral numeral;
        read_numeral(&next, &numeral);
        numeral.rounding = rounding_for(is_negative);
        value = convert(&numeral, format);
    } else if (skip_word(&next, "inf")) {
        skip_word(&next, "inity");
        value = __builtin_huge_vall();
    } else if (skip_word(&next, "nan")) {
        skip_nan_payload(&next);
        value = __builtin_nanf("");
    } else {
        next = text;
        is_negative = 0;
    }
    if (end) *end = (char *)next;
    return is_negative ? -value : value;
}

float strtof(const char *text, char **end) { return parse(text, end, &float_format); }
double strtod(const char *text, char **end) { return parse(text, end, &double_format); }
long double strtold(const char *text, char **end) { return parse(text, end, &long_double_format); }
double atof(const char *text) { return parse(text, NULL, &double_format); }
