/* Defines PRINT for the unsigned type INTEGER. Each width has its own, since wide division can be very costly. */

static void PRINT(struct output *output, INTEGER value) {
    char digits[sizeof value * CHAR_BIT], *end = digits + sizeof digits, *first = end;
    int is_negative = is_signed(output) && value > (INTEGER)-1 / 2;
    if (is_negative) value = -value;
#if CHAR_BIT == 8
    /* Where code size is no concern, dividing by a constant is much quicker. */
    if (base_of(output) == 10) {
        for (; value; value /= 10) *--first = '0' + value % 10;
    }
#endif
    for (int base = base_of(output); value;) {
        INTEGER rest = value / base;
        *--first = (int)value - (int)rest * (unsigned)base;
        *first += *first < 10 ? '0' : output->letter == 'X' ? 'A' - 10 : 'a' - 10;
        value = rest;
    }
    put_integer(output, first, end - first, is_negative);
}

#undef INTEGER
#undef PRINT
