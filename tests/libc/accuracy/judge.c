/*
 * Reads the lines of samples.c and measures each result against glibc's 113-bit functions. For each function and
 * precision it prints the largest error, in units in the last place, and the arguments that gave it.
 */
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <string.h>

#define UNARY(name) {#name, name##f128}
#define BINARY(name) {#name, NULL, name##f128}

static struct function {
    const char *name;
    _Float128 (*unary)(_Float128);
    _Float128 (*binary)(_Float128, _Float128);
    struct { int count; double error; long double x, y; } worst[65];
} functions[] = {
    UNARY(sin),   UNARY(cos),   UNARY(tan),   UNARY(asin),   UNARY(acos),   UNARY(atan),  UNARY(sinh),
    UNARY(cosh),  UNARY(tanh),  UNARY(asinh), UNARY(acosh),  UNARY(atanh),  UNARY(exp),   UNARY(exp2),
    UNARY(exp10), UNARY(expm1), UNARY(log),   UNARY(log2),   UNARY(log10),  UNARY(log1p), UNARY(cbrt),
    UNARY(erf),   UNARY(erfc),  UNARY(lgamma), UNARY(tgamma), BINARY(pow),  BINARY(atan2), BINARY(hypot),
    {NULL},
};

static double error_of(_Float128 result, _Float128 exact, int bits, int least_exponent) {
    _Float128 nearest = bits == 24 ? (float)exact : bits == 53 ? (double)exact : (long double)exact;
    if (isnan(nearest) || isnan(result)) return isnan(nearest) && isnan(result) ? 0 : INFINITY;
    if (!signbit(result) != !signbit(nearest)) return INFINITY;
    if (isinf(nearest) || exact == 0) return result == nearest ? 0 : INFINITY;
    int exponent = ilogbf128(exact) < least_exponent ? least_exponent : ilogbf128(exact);
    return ldexpf128(fabsf128(result - exact), bits - 1 - exponent);
}

int main(void) {
    char name[16];
    int bits;
    for (long double x, y, result; scanf("%15s %d %La %La %La", name, &bits, &x, &y, &result) == 5;) {
        struct function *function = functions;
        while (strcmp(function->name, name)) function++;
        int least_exponent = bits == 24 ? -126 : bits == 53 ? -1022 : -16382;
        /* Near its zeros below -2, lgamma is held to the error of a result near 1/2. */
        if (!strcmp(name, "lgamma") && x < -2) least_exponent = -1;
        double error = error_of(result, function->unary ? function->unary(x) : function->binary(x, y), bits, least_exponent);
        __typeof__(*function->worst) *worst = &function->worst[bits];
        if (!worst->count++ || error > worst->error) worst->error = error, worst->x = x, worst->y = y;
    }
    for (struct function *function = functions; function->name; function++) {
        for (bits = 0; bits <= 64; bits++) {
            __typeof__(*function->worst) *worst = &function->worst[bits];
            if (worst->count) printf("%s %d %.3f %La %La\n", function->name, bits, worst->error, worst->x, worst->y);
        }
    }
}
