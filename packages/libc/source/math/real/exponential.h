/* Exponentials and logarithms, and the powers and hyperbolic functions that are made from them. */

/* Beyond this, e^x overflows or underflows, and so does half of it. */
#define EXPONENT_LIMIT ((real)0.7 * (MAX_EXPONENT + PRECISION))

/* e^x is the result times 2^power. It is 2^(n/32), from a table, times Taylor's series for what is left. */
ALWAYS_INLINE pair exponential(pair x, int *power) {
    int steps = nearest_int(x.high * (real)(32 / 0.69314718055994530942L));
    real doublings = steps * (real)(1.0 / 32);
    real rest = (x.high - doublings * ln_2_pieces[0]) + (x.low - doublings * ln_2_pieces[1]);
    real growth = rest + rest * rest * polynomial(rest, inverse_factorials + 2, BY_PRECISION(3, 6, 7, 12), 1);
    const pair *base = &roots_of_two[steps & 31];
    *power = steps >> 5;
    return (pair){base->high, base->low + base->high * growth};
}

/* e^x times a moderate factor and 2^power, for any x that is a number. */
static real scaled_exponential(pair x, pair factor, int power) {
    if (magnitude(x.high) > EXPONENT_LIMIT) return in_range(scale(factor.high, x.high > 0 ? INT_MAX : INT_MIN));
    int own_power;
    pair result = exponential(x, &own_power);
    if (factor.high != 1 || factor.low != 0) result = multiply(ordered_sum(result.high, result.low), factor);
    return in_range(scale(rounded(result), power + own_power));
}

static real exponential_of_nonfinite(real x) { return x < 0 ? 0 : x + x; }

real NAME(exp)(real x) {
    if (magnitude(x) < (real)-0.69 * MIN_EXPONENT) {
        int power;
        real fraction = rounded(exponential(single(x), &power));
        return fraction * power_of_two(power);
    }
    return isfinite(x) ? scaled_exponential(single(x), single(1), 0) : exponential_of_nonfinite(x);
}

/* e^(x * logarithm) */
static real raise_base(pair logarithm, real x) {
    real estimate = x * logarithm.high;
    pair exponent = magnitude(estimate) > EXPONENT_LIMIT ? single(estimate) : exact_product(x, logarithm.high);
    return scaled_exponential((pair){exponent.high, exponent.low + x * logarithm.low}, single(1), 0);
}

real NAME(exp2)(real x) { return isfinite(x) ? raise_base(ln_2, x) : exponential_of_nonfinite(x); }
real NAME(exp10)(real x) { return isfinite(x) ? raise_base(ln_10, x) : exponential_of_nonfinite(x); }

/* e^x - 1, for a magnitude below PRECISION. */
static pair exponential_minus_one(real x) {
    if (magnitude(x) < (real)0.25) {
        pair half_square = exact_product(x, x / 2);
        half_square.low += x * x * x * polynomial(x, inverse_factorials + 3, BY_PRECISION(5, 11, 13, 21), 1);
        return add(single(x), half_square);
    }
    int power;
    pair result = exponential(single(x), &power);
    return add(times_power_of_two(result, power_of_two(power)), single(-1));
}

real NAME(expm1)(real x) {
    if (!(magnitude(x) < PRECISION)) return x < 0 ? -1 : NAME(exp)(x);
    return magnitude(x) < SMALL * SMALL ? x : rounded(exponential_minus_one(x));
}

/*
 * ln x, for finite x above zero, with 17 bits to spare, which `pow` needs. With x = 2^k m and c the table's entry
 * nearest to m, it is k ln 2 + ln c + 2 atanh(s), where s = (m - c) / (m + c).
 */
static pair logarithm(real x) {
    int k;
    real m = fraction_of(x, &k);
    int is_low = m < (real)0.7071;
    m *= 1 + is_low;
    k -= is_low;
    int index = m * 64 + (real)0.5;
    real c = index * (real)(1.0 / 64), gap = m - c, inverse = 1 / (m + c), s = gap * inverse;
    real s_upper = upper_half(s), gap_upper = upper_half(gap);
    real s_lower = (((gap - 2 * c * s_upper) - s_upper * gap_upper) - s_upper * (gap - gap_upper)) * inverse;
    real series = s * s * s * polynomial(s * s, inverse_odds, BY_PRECISION(2, 4, 5, 9), 1);

    const pair *entry = &logarithms[index - FIRST_LOGARITHM];
    pair coarse = ordered_sum(k * ln_2_pieces[0], entry->high), sum = ordered_sum(coarse.high, 2 * s_upper);
    return ordered_sum(sum.high, (sum.low + coarse.low + entry->low) + k * ln_2_pieces[1] + 2 * (s_lower + series));
}

static pair logarithm_of_pair(pair x) { return add(logarithm(x.high), single(x.low / x.high)); }

ALWAYS_INLINE int has_logarithm(real x) { return x > 0 && x <= LIMIT(MAX); }
static real odd_logarithm(real x) { return x == 0 ? pole(-1) : x < 0 ? domain_error() : x + x; }

real NAME(log)(real x) { return has_logarithm(x) ? logarithm(x).high : odd_logarithm(x); }
real NAME(log2)(real x) { return has_logarithm(x) ? multiply(logarithm(x), inverse_ln_2).high : odd_logarithm(x); }
real NAME(log10)(real x) { return has_logarithm(x) ? multiply(logarithm(x), inverse_ln_10).high : odd_logarithm(x); }

real NAME(log1p)(real x) {
    if (magnitude(x) < SMALL) return x - x * x / 2;
    if (!has_logarithm(1 + x)) return odd_logarithm(1 + x);
    return logarithm_of_pair(x > 1 ? ordered_sum(x, 1) : ordered_sum(1, x)).high;
}

/* Powers */

static real power_of_magnitude(real x, real y) {
    if (x == 1) return 1;
    if (x == 0 && y < 0 && isfinite(y)) return pole(1);
    if (x == 0 || isinf(x) || isinf(y)) return (x > 1) == (y > 0) ? INFINITY : 0;
    return raise_base(logarithm(x), y);
}

real NAME(pow)(real x, real y) {
    if (y == 0 || x == 1) return 1;
    if (isunordered(x, y)) return x + y;
    if (y == 2 && is_ordinary(x)) return in_range(x * x);
    if (!signbit(x)) return power_of_magnitude(x, y);
    int is_whole = truncated(y) == y, is_odd = is_whole && truncated(y / 2) != y / 2;
    if (!is_whole && is_ordinary(x)) return domain_error();
    return is_odd ? -power_of_magnitude(-x, y) : power_of_magnitude(-x, y);
}

real NAME(cbrt)(real x) {
    if (!is_ordinary(x)) return x + x;
    return with_sign(scaled_exponential(divide(logarithm(magnitude(x)), single(3)), single(1), 0), x);
}

real NAME(hypot)(real x, real y) {
    if (isinf(x) || isinf(y)) return INFINITY;
    if (!is_ordinary(x) || !is_ordinary(y)) return magnitude(x) + magnitude(y);
    int power;
    fraction_of(magnitude(x) > magnitude(y) ? x : y, &power);
    x = scale(x, -power);
    y = scale(y, -power);
    return in_range(scale(root(add(exact_product(x, x), exact_product(y, y))).high, power));
}

/* Hyperbolic functions. Above this, e^-x is lost beside e^x. */
#define ONE_SIDED (PRECISION / 2)

real NAME(sinh)(real x) {
    if (magnitude(x) < SMALL || !isfinite(x)) return x;
    if (magnitude(x) > ONE_SIDED) return with_sign(scaled_exponential(single(magnitude(x)), single(1), -1), x);
    pair growth = exponential_minus_one(magnitude(x));
    return with_sign(add(growth, divide(growth, add(growth, single(1)))).high / 2, x);
}

real NAME(cosh)(real x) {
    if (!isfinite(x)) return x * x;
    if (magnitude(x) > ONE_SIDED) return scaled_exponential(single(magnitude(x)), single(1), -1);
    pair power = add(exponential_minus_one(magnitude(x)), single(1));
    return add(power, divide(single(1), power)).high / 2;
}

real NAME(tanh)(real x) {
    if (!(magnitude(x) >= SMALL)) return x;
    if (magnitude(x) >= ONE_SIDED) return with_sign(1, x);
    pair growth = exponential_minus_one(2 * magnitude(x));
    return with_sign(divide(growth, add(growth, single(2))).high, x);
}

/* ln(x + sqrt(x^2 + offset)) */
static real area_function(real x, real offset) {
    if (x > 1 / SMALL) return add(logarithm(x), ln_2).high;
    return logarithm_of_pair(add(single(x), root(add(exact_product(x, x), single(offset))))).high;
}

real NAME(asinh)(real x) { return magnitude(x) < SMALL || !isfinite(x) ? x : with_sign(area_function(magnitude(x), 1), x); }
real NAME(acosh)(real x) { return x < 1 ? domain_error() : isfinite(x) ? area_function(x, -1) : x; }

real NAME(atanh)(real x) {
    if (!(magnitude(x) >= SMALL)) return x;
    if (magnitude(x) >= 1) return magnitude(x) == 1 ? pole(x) : domain_error();
    return logarithm_of_pair(divide(ordered_sum(1, x), ordered_sum(1, -x))).high / 2;
}
