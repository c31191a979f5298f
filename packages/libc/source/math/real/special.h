/* The error function, by its series below 2 and by Laplace's continued fraction from there on. */

/* From here on, the function is 1 to the last bit. */
#define FLAT BY_PRECISION(7, 7, 7, 9)

static pair error_series(real x) {
    pair factor = exact_product(x, -x), term = single(x), sum = term;
    for (int n = 1; magnitude(term.high) > magnitude(x) * LIMIT(EPSILON) / 4096; n++) {
        term = divide(multiply(term, factor), single(n));
        sum = add(sum, divide(term, single(2 * n + 1)));
    }
    return multiply(sum, times_power_of_two(inverse_root_pi, 2));
}

static real error_tail(real x) {
    enum { PRECISE_STEPS = 4 };
    if (x > EXPONENT_LIMIT) x = EXPONENT_LIMIT;
    real deep = x;
    for (int n = (PRECISION + 6) * (PRECISION + 6) / 16 / (x * x) + 16; n > PRECISE_STEPS; n--) deep = x + n / (2 * deep);
    pair fraction = single(deep);
    for (int n = PRECISE_STEPS; n > 0; n--) fraction = add(single(x), divide(single(n * (real)0.5), fraction));
    return scaled_exponential(exact_product(x, -x), divide(inverse_root_pi, fraction), 0);
}

real NAME(erf)(real x) {
    if (!(magnitude(x) >= SMALL * SMALL)) return x + x * (real)0.128379167095512573896158903121545171688L;
    if (magnitude(x) < 2) return error_series(x).high;
    return with_sign(magnitude(x) < FLAT ? 1 - error_tail(magnitude(x)) : 1, x);
}

real NAME(erfc)(real x) {
    if (!(magnitude(x) >= SMALL * SMALL)) return 1 - x;
    if (magnitude(x) < 2) return subtract(single(1), error_series(x)).high;
    if (x < 0) return x > -FLAT ? 2 - error_tail(-x) : 2;
    return isinf(x) ? 0 : error_tail(x);
}

/* The gamma function */

/* ln gamma(x) for x > 0, by Stirling's series once gamma(x + 1) = x gamma(x) has brought x up far enough. */
static pair log_gamma_of_positive(pair x) {
    pair product = single(1);
    for (; x.high < BY_PRECISION(16, 16, 16, 32); x = add(x, single(1))) product = multiply(product, x);
    real inverse = 1 / x.high, square = inverse * inverse;
    pair series = divide(single(1), multiply(x, single(12)));
    series.low += inverse * square * polynomial(square, stirling_terms, BY_PRECISION(3, 8, 10, 15), 1);
    pair sum = subtract(multiply(add(x, single(-0.5)), logarithm_of_pair(x)), x);
    return subtract(add(sum, add(half_ln_two_pi, series)), logarithm_of_pair(product));
}

/* ln |gamma(x)|. Below zero, gamma(x) gamma(1 - x) = pi / sin(pi x). */
static pair log_gamma(real x) {
    if (x > 0) return log_gamma_of_positive(single(x));
    pair half_sine = precise_sine(multiply(pi, single(magnitude(x - round_away(x)) / 2)));
    pair sine = multiply(times_power_of_two(half_sine, 2), complement(half_sine));
    return subtract(logarithm_of_pair(divide(pi, sine)), log_gamma_of_positive(exact_sum(1, -x)));
}

static int gamma_is_negative(real x) { return x < 0 ? round_down(x) != 2 * round_down(x / 2) : signbit(x) != 0; }

real NAME(tgamma)(real x) {
    if (x == 0) return pole(x);
    if (x < 0 && truncated(x) == x) return domain_error();
    if (!isfinite(x)) return x;
    if (magnitude(x) < SMALL * SMALL) return in_range(1 / x);
    real result = scaled_exponential(x > EXPONENT_LIMIT ? single(x) : log_gamma(x), single(1), 0);
    return gamma_is_negative(x) ? -result : result;
}

/* ln gamma(2 + x) for small x, where the result is too near zero to be found as a difference. */
static pair log_gamma_near_two(real x) {
    return multiply(single(x), add(one_minus_euler, single(x * polynomial(-x, zeta_terms, BY_PRECISION(6, 12, 14, 23), 1))));
}

static real log_gamma_and_sign(real x, int *sign) {
    *sign = 1;
    if (!isfinite(x)) return x * x;
    if (x < 0 && truncated(x) == x) return pole(1);
    if (gamma_is_negative(x)) *sign = -1;
    if (magnitude(x) < SMALL * SMALL) return x == 0 ? pole(1) : -logarithm(magnitude(x)).high;
    if (magnitude(x - 2) < (real)0.0625) return log_gamma_near_two(x - 2).high;
    if (magnitude(x - 1) < (real)0.0625) return subtract(log_gamma_near_two(x - 1), logarithm(x)).high;
    if (x < 16 / (SMALL * SMALL)) return log_gamma(x).high;
    int power;
    real fraction = fraction_of(x, &power);
    return in_range(scale(multiply(single(fraction), add(logarithm(x), single(-1))).high, power));
}

real NAME(lgamma)(real x) { return log_gamma_and_sign(x, &signgam); }
