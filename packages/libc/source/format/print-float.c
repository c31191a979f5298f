/* Every binary fraction has a finite decimal expansion. It is computed whole and then rounded as the mode says. */
#include "../number/binary.h"
#include "format.h"

/* The value is 0.DIGITS times ten to the `point`. There are no trailing zeros, so zero has no digits. */
struct digits {
    char *text;
    int count;
    int point;
};

static void drop_trailing(struct digits *digits, char digit) {
    while (digits->count > 0 && digits->text[digits->count - 1] == digit) digits->count--;
}

/* Writes backwards from `end`. */
static void expand(const struct binary *value, limb *limbs, char *end, struct digits *digits) {
    struct decimal number = {limbs, 0, 0};
    for (significand rest = value->digits; rest; rest /= LIMB_BASE) limbs[number.count++] = rest % LIMB_BASE;
    __decimal_scale(&number, value->exponent);
    char *first = end;
    for (int index = 0; index < number.count; index++) {
        limb group = limbs[index];
        for (int place = 1; place < LIMB_DIGITS; place++, group /= 10) *--first = '0' + group % 10;
        *--first = '0' + group;
    }
    while (first != end && *first == '0') first++;
    digits->text = first;
    digits->count = end - first;
    digits->point = digits->count ? digits->count + number.exponent : 1;
    drop_trailing(digits, '0');
}

/* `kept` is negative when even the first digit lies beyond the last place that is printed. */
static void round_to(struct digits *digits, int kept, enum rounding rounding) {
    if (kept >= digits->count) return;
    char *text = digits->text;
    int is_odd = kept > 0 && text[kept - 1] & 1;
    int rounds_up = ROUNDS_UP(rounding, kept >= 0 && text[kept] + (is_odd || digits->count > kept + 1) > '5');
    digits->count = kept < 0 ? 0 : kept;
    drop_trailing(digits, rounds_up ? '9' : '0');
    if (!rounds_up) return;
    if (digits->count) {
        text[digits->count - 1]++;
    } else {
        text[digits->count++] = '1';
        digits->point += kept < 0 ? 1 - kept : 1;
    }
}

/* Puts `count` digits starting at index `from`, with zeros on either side of those that exist. */
static void put_digits(struct output *output, const struct digits *digits, int from, int count) {
    for (; from < 0 && count > 0; from++, count--) __put_text(output, "0", 1);
    int present = digits->count - from < count ? digits->count - from : count;
    if (present > 0) __put_text(output, digits->text + from, present), count -= present;
    __put_repeated(output, '0', count);
}

/* Puts the digits with the point at `digits->point`, then the suffix. */
static void put_number(struct output *output, const char *prefix, const struct digits *digits, const char *suffix,
                       int suffix_length) {
    int whole = digits->point > 0 ? digits->point : 1;
    int has_point = output->precision > 0 || output->flags & FLAG_ALTERNATE;
    __begin_field(output, prefix, whole + has_point + output->precision + suffix_length);
    put_digits(output, digits, digits->point - whole, whole);
    __put_text(output, ".", has_point);
    put_digits(output, digits, digits->point, output->precision);
    __put_text(output, suffix, suffix_length);
}

static int in_case_of(const struct output *output, int lower_case) { return lower_case ^ (~output->letter & 32); }

static void put_with_exponent(struct output *output, const char *prefix, struct digits *digits, int letter,
                              int exponent) {
    char suffix[8], *end = suffix + sizeof suffix, *first = end;
    int least = letter == 'e' ? 2 : 1;
    for (int rest = exponent < 0 ? -exponent : exponent; rest || least > 0; rest /= 10, least--) {
        *--first = '0' + rest % 10;
    }
    *--first = exponent < 0 ? '-' : '+';
    *--first = in_case_of(output, letter);
    digits->point = 1;
    put_number(output, prefix, digits, first, end - first);
}

static void put_decimal(struct output *output, const char *sign, const struct binary *value) {
    int capacity = limbs_for(SIGNIFICAND_BITS > 64 ? 35 : 20, value->exponent), style = output->letter | 32;
    limb limbs[capacity];
    char text[capacity * LIMB_DIGITS];
    struct digits digits;
    expand(value, limbs, text + capacity * LIMB_DIGITS, &digits);

    int precision = output->precision < 0 ? 6 : output->precision;
    if (style == 'g') {
        if (precision == 0) precision = 1;
        round_to(&digits, precision, rounding_for(value->is_negative));
        style = digits.point > precision || digits.point < -3 ? 'e' : 'f';
        if (!(output->flags & FLAG_ALTERNATE)) precision = digits.count;
        precision -= style == 'e' ? 1 : digits.point;
        if (precision < 0) precision = 0;
    } else {
        round_to(&digits, precision + (style == 'e' ? 1 : digits.point), rounding_for(value->is_negative));
    }
    output->precision = precision;
    if (style == 'e') put_with_exponent(output, sign, &digits, 'e', digits.point - 1);
    else put_number(output, sign, &digits, "", 0);
}

/* As in glibc, the first digit has one bit of a double, or four of an x87 long double. */
static void put_hexadecimal(struct output *output, const char *sign, struct binary *value, int is_long) {
    int precision = is_long ? LDBL_MANT_DIG : DBL_MANT_DIG, fraction_bits = (precision - 1) & ~3;
    int lowest = (is_long ? LDBL_MIN_EXP : DBL_MIN_EXP) - precision;
    significand bits = value->digits;
    int exponent = value->exponent;
    for (; bits && !(bits >> (precision - 1)) && exponent > lowest; exponent--) bits <<= 1;
    if (precision == 24) bits <<= 1, exponent--, fraction_bits = 24;
    exponent = bits ? exponent + fraction_bits : 0;

    int places = fraction_bits / 4;
    if (output->precision >= 0 && output->precision < places) {
        int dropped = 4 * (places - output->precision);
        significand half = (significand)1 << (dropped - 1), rest = bits & (2 * half - 1);
        bits >>= dropped;
        bits += rest && ROUNDS_UP(rounding_for(value->is_negative), rest + (bits & 1) > half);
        places = output->precision;
        if (bits >> 4 * places > 15) bits >>= 4, exponent += 4;
    }
    char text[SIGNIFICAND_BITS / 4], prefix[] = {*sign, '0', in_case_of(output, 'x'), 0};
    for (int index = places; index >= 0; index--, bits >>= 4) {
        int digit = bits & 15;
        text[index] = digit < 10 ? '0' + digit : in_case_of(output, 'a' + digit - 10);
    }
    struct digits digits = {text, places + 1, 1};
    drop_trailing(&digits, '0');
    if (output->precision < 0) output->precision = digits.count ? digits.count - 1 : 0;
    put_with_exponent(output, prefix + !*sign, &digits, 'p', exponent);
}

void __format_float(struct output *output) {
    struct binary value;
    int is_long = LDBL_MANT_DIG != DBL_MANT_DIG && output->length == LENGTH_LONG_LONG;
    take_apart(is_long ? va_arg(output->arguments, long double) : va_arg(output->arguments, double), &value);
    const char *sign = __sign_of(output, value.is_negative);
    if (!value.is_finite) {
        const char *name = value.digits ? "NANnan" : "INFinf";
        output->flags &= ~FLAG_ZEROS;
        __begin_field(output, sign, 3);
        __put_text(output, output->letter & 32 ? name + 3 : name, 3);
        return;
    }
    /* The fewer the bits, the shorter the expansion. */
    if (!value.digits) value.exponent = 0;
#if SIGNIFICAND_BITS > 64
    if (value.digits && !(uint64_t)value.digits) value.digits >>= 64, value.exponent += 64;
#endif
#if SIGNIFICAND_BITS >= 64
    int zeros = value.digits ? __builtin_ctzll(value.digits) : 0;
    value.digits >>= zeros;
    value.exponent += zeros;
#endif
    if ((output->letter | 32) == 'a') put_hexadecimal(output, sign, &value, is_long);
    else put_decimal(output, sign, &value);
}
