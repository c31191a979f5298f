/* The functions whose result is exact, or is rounded once. */

real NAME(fabs)(real x) { return magnitude(x); }
real NAME(copysign)(real x, real sign) { return with_sign(x, sign); }
real NAME(sqrt)(real x) { return x < 0 ? domain_error() : square_root(x); }
real NAME(fmax)(real x, real y) { return isnan(x) || x < y || (x == y && signbit(x)) ? y : x; }
real NAME(fmin)(real x, real y) { return isnan(x) || x > y || (x == y && signbit(y)) ? y : x; }
real NAME(fdim)(real x, real y) { return x <= y ? 0 : x - y; }
real NAME(nan)(const char *payload) { return NAN; }

/* Rounding to an integer */

/* Adding a number that has no room for a fraction rounds it away, in the present mode. */
ALWAYS_INLINE real nearby_integer(real x) {
    if (!(magnitude(x) < FIRST_WHOLE)) return x;
    real shift = with_sign(FIRST_WHOLE, x);
    return with_sign((x + shift) - shift, x);
}

ALWAYS_INLINE real round_down(real x) {
    real nearby = nearby_integer(x);
    return with_sign(nearby - (nearby > x), x);
}

static real round_away(real x) {
    real whole = round_down(magnitude(x));
    return with_sign(whole + (magnitude(x) - whole >= (real)0.5), x);
}

static real truncated(real x) { return with_sign(round_down(magnitude(x)), x); }

real NAME(rint)(real x) { return nearby_integer(x); }
real NAME(floor)(real x) { return round_down(x); }
real NAME(ceil)(real x) { return -round_down(-x); }
real NAME(trunc)(real x) { return truncated(x); }
real NAME(round)(real x) { return round_away(x); }
long NAME(lrint)(real x) { return nearby_integer(x); }
long NAME(lround)(real x) { return round_away(x); }
long long NAME(llrint)(real x) { return nearby_integer(x); }
long long NAME(llround)(real x) { return round_away(x); }

real NAME(nearbyint)(real x) {
    int exceptions = __float_exceptions();
    volatile real unrounded = x, result = nearby_integer(unrounded);
    __set_float_exceptions(exceptions);
    return result;
}

real NAME(modf)(real x, real *whole) {
    *whole = truncated(x);
    return with_sign(isinf(x) ? 0 : x - *whole, x);
}

/* Exponents */

ALWAYS_INLINE int is_ordinary(real x) { return x != 0 && isfinite(x); }

real NAME(frexp)(real x, int *exponent) {
    *exponent = 0;
    return is_ordinary(x) ? with_sign(fraction_of(x, exponent), x) : x;
}

static real scale_checked(real x, int power) { return is_ordinary(x) ? in_range(scale(x, power)) : x; }

real NAME(ldexp)(real x, int power) { return scale_checked(x, power); }
real NAME(scalbn)(real x, int power) { return scale_checked(x, power); }
real NAME(scalbln)(real x, long power) { return scale_checked(x, power == (int)power ? power : power < 0 ? INT_MIN : INT_MAX); }

int NAME(ilogb)(real x) {
    if (!is_ordinary(x)) return domain_error(), isinf(x) ? INT_MAX : x == 0 ? FP_ILOGB0 : FP_ILOGBNAN;
    int exponent;
    fraction_of(x, &exponent);
    return exponent - 1;
}

real NAME(logb)(real x) { return is_ordinary(x) ? NAME(ilogb)(x) : x == 0 ? -INFINITY : x * x; }

real NAME(nexttoward)(real x, long double goal) {
    if (isunordered(x, goal)) return x + goal;
    if (x == goal) return goal;
    if (isinf(x)) return with_sign(LIMIT(MAX), x);
    int exponent = MIN_EXPONENT, shrinks = x > 0 ? goal < x : goal > x;
    if (x != 0 && fraction_of(x, &exponent) == (real)0.5 && shrinks) exponent--;
    real step = scale(1, (exponent < MIN_EXPONENT ? MIN_EXPONENT : exponent) - PRECISION);
    real next = goal > x ? x + step : x - step;
    if (!isnormal(next)) errno = ERANGE;
    return next == 0 ? with_sign(0, x) : next;
}

real NAME(nextafter)(real x, real goal) { return NAME(nexttoward)(x, goal); }

/* Remainders */

/* Long division of the significands, for magnitudes. The quotient keeps only its low bits. */
static real divide_whole(real x, real y, unsigned *quotient) {
    enum { SPARE_BITS = CHAR_BIT * sizeof(significand) - PRECISION };
    *quotient = 0;
    if (x < y) return x;
    int x_exponent, y_exponent;
    significand rest = digits_of(fraction_of(x, &x_exponent)), divisor = digits_of(fraction_of(y, &y_exponent));
    if (rest >= divisor) rest -= divisor, *quotient = 1;
    for (int left = x_exponent - y_exponent, step; left; left -= step) {
#if PRECISION == 64
        int fits = rest >= divisor - rest;
        rest = 2 * rest - (fits ? divisor : 0);
        step = 1;
#else
        step = left < SPARE_BITS ? left : SPARE_BITS;
        unsigned fits = (rest << step) / divisor;
        rest = (rest << step) - fits * divisor;
#endif
        *quotient = (*quotient << step) + fits;
    }
    return scale(rest, y_exponent - PRECISION);
}

static real no_remainder(real x, real y) { return isunordered(x, y) ? x + y : domain_error(); }

real NAME(fmod)(real x, real y) {
    if (!isfinite(x) || !(magnitude(y) > 0)) return no_remainder(x, y);
    unsigned quotient;
    return with_sign(divide_whole(magnitude(x), magnitude(y), &quotient), x);
}

real NAME(remquo)(real x, real y, int *low_bits) {
    if (!isfinite(x) || !(magnitude(y) > 0)) return no_remainder(x, y);
    unsigned quotient;
    real rest = divide_whole(magnitude(x), magnitude(y), &quotient), beyond = magnitude(y) - rest;
    if (rest > beyond || (rest == beyond && quotient & 1)) rest = -beyond, quotient++;
    *low_bits = !signbit(x) == !signbit(y) ? (int)(quotient & 7) : -(int)(quotient & 7);
    return signbit(x) ? -rest : rest;
}

real NAME(remainder)(real x, real y) { return NAME(remquo)(x, y, &(int){0}); }

/* Fused multiply-add */

/* The neighbour with an odd last bit, if inexact. A later rounding to fewer bits is then as good as the first. */
static real round_to_odd(pair x) {
    if (x.low == 0 || digits_of(x.high) & 1) return x.high;
    return NAME(nexttoward)(x.high, x.low > 0 ? INFINITY : -INFINITY);
}

/* A subnormal result is rounded a second time, and what the first rounding dropped must settle a tie. */
static real scale_pair(pair x, int power) {
    real result = scale(x.high, power);
    if (magnitude(result) > LIMIT(MIN) || x.low == 0) return result;
    real dropped = x.high - scale(result, -power);
    int is_tie = magnitude(dropped) == scale(LIMIT(TRUE_MIN), -power - 1);
    return is_tie && (dropped > 0) == (x.low > 0) ? with_sign(result + with_sign(LIMIT(TRUE_MIN), dropped), x.high) : result;
}

/* After Boldo and Melquiond, 2008, with the operands scaled so that no step overflows or underflows. */
real NAME(fma)(real x, real y, real z) {
    enum { FAR = 2 * PRECISION + 4 };
    if (!is_ordinary(x) || !is_ordinary(y)) return x * y + z;
    if (!is_ordinary(z)) return z == 0 ? x * y : z;
    int x_exponent, y_exponent, z_exponent;
    pair product = exact_product(with_sign(fraction_of(x, &x_exponent), x), with_sign(fraction_of(y, &y_exponent), y));
    real addend = with_sign(fraction_of(z, &z_exponent), z);
    int gap = z_exponent - x_exponent - y_exponent;
    if (gap > FAR) return z;
    pair sum = exact_sum(product.high, addend * power_of_two(gap < -FAR ? -FAR : gap));
    sum = exact_sum(sum.high, round_to_odd(exact_sum(sum.low, product.low)));
    return scale_pair(sum, x_exponent + y_exponent);
}
