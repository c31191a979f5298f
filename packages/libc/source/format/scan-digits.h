/* Defines SCAN for the unsigned type INTEGER. Each width has its own, since wide arithmetic can be very costly. */

static int SCAN(struct input *input, int base, INTEGER *result) {
    int is_negative = __accept(input, '-');
    if (!is_negative) __accept(input, '+');
    int has_digits = __accept(input, '0');
    /* ISO C: "0x" with no digit after it has been consumed, and is no number. */
    if (has_digits && (base == 0 || base == 16) && __accept(input, 'x')) base = 16, has_digits = 0;
    if (base == 0) base = has_digits ? 8 : 10;
    INTEGER value = 0;
    for (int digit; (digit = digit_value(input->next)) < base; __advance(input)) {
        value = value * base + digit;
        has_digits = 1;
    }
    if (has_digits && result) *result = is_negative ? -value : value;
    return has_digits;
}

#undef INTEGER
#undef SCAN
