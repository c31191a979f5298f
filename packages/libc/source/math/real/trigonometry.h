/* An angle is first reduced to a number of quarter turns and a rest of at most pi/4 either way. */

extern const unsigned char __two_over_pi[];

/*
 * Multiplies by 2/pi in base 256, leaving out the columns that only add whole turns (Payne and Hanek, 1983).
 * There are enough columns for the number that lies closest to a multiple of pi/2.
 */
OUT_OF_LINE int reduce_exactly(real x, pair *rest) {
    enum { DIGITS = PRECISION / 8 + 2, COLUMNS = 2 * (PRECISION / 8) + 10 };
    int digits[DIGITS], product[COLUMNS], top = (exponent_of(x) - 1) / 8;
    real left = scale(magnitude(x), -8 * top);
    for (int index = 0; index < DIGITS; index++) left = (left - (digits[index] = left)) * 256;

    long carry = 0;
    for (int column = COLUMNS - 1; column >= 0; column--, carry >>= 8) {
        for (int index = 0, place = top + column - 1; index < DIGITS && place >= 0; index++, place--) {
            carry += (long)digits[index] * __two_over_pi[place];
        }
        product[column] = carry & 255;
    }
    int rounds_up = product[1] >= 128, quarters = product[0] + rounds_up;
    pair fraction = single(0);
    for (int column = COLUMNS - 1; column > 0; column--) {
        fraction = times_power_of_two(add(fraction, single(product[column] - 255 * rounds_up)), (real)1 / 256);
    }
    *rest = multiply(fraction, times_power_of_two(pi, with_sign(0.5, x)));
    return x < 0 ? -quarters : quarters;
}

ALWAYS_INLINE int reduce(real x, pair *rest) {
    *rest = single(x);
    if (magnitude(x) < (real)0.785) return 0;
    if (magnitude(x) < (real)BY_PRECISION(0x1p12, 0x1p20, 0x1p20, 0x1p20)) {
        int quarters = nearest_int(x * (real)0.63661977236758134308L);
        pair first = exact_sum(x - quarters * half_pi_pieces[0], -quarters * half_pi_pieces[1]);
        *rest = ordered_sum(first.high, first.low - quarters * half_pi_pieces[2]);
        /* Very near a multiple, the pieces have too few bits. */
        if (magnitude(rest->high) > magnitude(x) * (real)BY_PRECISION(0x1p-19, 0x1p-59, 0x1p-59, 0x1p-59)) return quarters;
    }
    pair exact;
    int quarters = reduce_exactly(x, &exact);
    *rest = exact;
    return quarters;
}

static real sine_after_quarters(int quarters, pair angle) {
    real x = angle.high, square = x * x, result;
    if (quarters & 1) {
        real series = square * square * polynomial(-square, inverse_factorials + 4, BY_PRECISION(4, 7, 9, 14), 2);
        pair start = ordered_sum(1, -square / 2);
        result = start.high + (start.low + (series - x * angle.low));
    } else {
        real series = x * square * polynomial(-square, inverse_factorials + 3, BY_PRECISION(4, 8, 9, 14), 2);
        result = x + (angle.low * (1 - square / 2) - series);
    }
    return quarters & 2 ? -result : result;
}

static real no_angle(real x) { return isnan(x) ? x + x : domain_error(); }

static real shifted_sine(real x, int extra_quarters) {
    if (!isfinite(x)) return no_angle(x);
    pair rest;
    int quarters = reduce(x, &rest);
    return sine_after_quarters(quarters + extra_quarters, rest);
}

real NAME(sin)(real x) { return magnitude(x) < SMALL ? x : shifted_sine(x, 0); }
real NAME(cos)(real x) { return shifted_sine(x, 1); }

void NAME(sincos)(real x, real *sine, real *cosine) {
    *sine = magnitude(x) < SMALL ? x : shifted_sine(x, 0);
    *cosine = shifted_sine(x, 1);
}

/* The sine of a reduced angle, with bits to spare. */
static pair precise_sine(pair x) {
    static const pair minus_one_sixth = PAIR(-0x1.555556p-3, 0x1p-26L / 3);
    pair square = multiply(x, x);
    real series = square.high * polynomial(-square.high, inverse_factorials + 5, BY_PRECISION(4, 8, 8, 14), 2);
    return add(x, multiply(multiply(x, square), add(minus_one_sixth, single(series))));
}

real NAME(tan)(real x) {
    if (magnitude(x) < SMALL) return x;
    if (!isfinite(x)) return no_angle(x);
    pair rest;
    int quarters = reduce(x, &rest);
    pair sine = precise_sine(rest), cosine = complement(sine);
    return quarters & 1 ? -divide(cosine, sine).high : divide(sine, cosine).high;
}

/* The inverses */

/* atan(y/x) for 0 <= y <= x: the table's nearest angle, and Taylor's series for the difference. */
static pair flat_angle(pair y, pair x) {
    pair slope = divide(y, x);
    int index = slope.high * 16 + (real)0.5;
    real nearest = index * (real)(1.0 / 16);
    if (index) slope = divide(exact_sum(slope.high - nearest, slope.low), add(single(1), multiply(slope, single(nearest))));
    real square = slope.high * slope.high;
    slope.low -= slope.high * square * polynomial(-square, inverse_odds, BY_PRECISION(2, 5, 6, 12), 1);
    return add(arctangents[index], slope);
}

/* The angle of a point with y >= 0, whose larger coordinate is near 1. */
static real angle_of(pair y, pair x) {
    int is_behind = signbit(x.high);
    if (is_behind) x = negated(x);
    pair angle = y.high <= x.high ? flat_angle(y, x) : subtract(times_power_of_two(pi, 0.5), flat_angle(x, y));
    return is_behind ? subtract(pi, angle).high : angle.high;
}

static real arctangent(real y, real x) {
    if (isunordered(x, y)) return x + y;
    if (isinf(x) || isinf(y)) x = with_sign(isinf(x) != 0, x), y = with_sign(isinf(y) != 0, y);
    if (y == 0) return signbit(x) ? with_sign(pi.high, y) : y;
    if (x > 0 && magnitude(y / x) < SMALL) return in_range(y / x);
    int power;
    fraction_of(magnitude(x) > magnitude(y) ? x : y, &power);
    return with_sign(angle_of(single(scale(magnitude(y), -power)), single(scale(x, -power))), y);
}

real NAME(atan2)(real y, real x) { return arctangent(y, x); }
real NAME(atan)(real x) { return arctangent(x, 1); }

real NAME(asin)(real x) {
    if (!(magnitude(x) >= SMALL)) return x;
    return magnitude(x) > 1 ? domain_error() : with_sign(angle_of(single(magnitude(x)), complement(single(x))), x);
}

real NAME(acos)(real x) { return magnitude(x) <= 1 ? angle_of(complement(single(x)), single(x)) : no_angle(x); }
