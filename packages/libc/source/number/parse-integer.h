/* Defines PARSE for the unsigned type INTEGER. Each width has its own, since wide arithmetic can be very costly. */

static INTEGER PARSE(const char *text, char **end, int base, int is_signed) {
    if (base < 0 || base == 1 || base > 36) {
        if (end) *end = (char *)text;
        errno = EINVAL;
        return 0;
    }
    const char *next = text;
    int is_negative = skip_sign(&next), overflows = 0;
    if ((base == 0 || base == 16) && next[0] == '0' && (next[1] | 32) == 'x' && digit_value(next[2]) < 16) {
        next += 2;
        base = 16;
    }
    if (base == 0) base = *next == '0' ? 8 : 10;

    const char *first_digit = next;
    INTEGER value = 0, largest = -1;
    for (int digit; (digit = digit_value(*next)) < base; next++) {
        if (value > largest >> 6 && value > (largest - digit) / base) overflows = 1;
        value = value * base + digit;
    }
    if (end) *end = (char *)(next == first_digit ? text : next);

    if (is_signed) largest = (largest >> 1) + is_negative;
    if (overflows || value > largest) {
        errno = ERANGE;
        return largest;
    }
    return is_negative ? -value : value;
}

#undef INTEGER
#undef PARSE
