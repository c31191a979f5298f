/* Prints calls of the inexact functions, one a line: name, significand bits, two arguments and the result. */
#define _GNU_SOURCE
#include "../programs/random.h"
#include <float.h>
#include <math.h>
#include <stdio.h>

#define FAMILY(name) {#name, name##f, name, name##l}

static const struct {
    const char *name;
    float (*of_float)(float);
    double (*of_double)(double);
    long double (*of_long)(long double);
} unary[] = {
    FAMILY(sin),   FAMILY(cos),   FAMILY(tan),   FAMILY(asin),  FAMILY(acos), FAMILY(atan),   FAMILY(sinh),
    FAMILY(cosh),  FAMILY(tanh),  FAMILY(asinh), FAMILY(acosh), FAMILY(atanh), FAMILY(exp),   FAMILY(exp2),
    FAMILY(exp10), FAMILY(expm1), FAMILY(log),   FAMILY(log2),  FAMILY(log10), FAMILY(log1p), FAMILY(cbrt),
    FAMILY(erf),   FAMILY(erfc),  FAMILY(lgamma), FAMILY(tgamma),
};

static const struct {
    const char *name;
    float (*of_float)(float, float);
    double (*of_double)(double, double);
    long double (*of_long)(long double, long double);
} binary[] = {FAMILY(pow), FAMILY(atan2), FAMILY(hypot)};

static const long double special[] = {0, 1, 2, 3, 0.5, 10, INFINITY, NAN, FLT_MAX, FLT_TRUE_MIN, DBL_MAX, DBL_TRUE_MIN,
                                      LDBL_MAX, LDBL_TRUE_MIN, 0x1.6ac5b262ca1ffp849};
enum { SPECIALS = 2 * sizeof special / sizeof *special };

static long double special_value(int index) { return index & 1 ? -special[index / 2] : special[index / 2]; }

static long double sample(int max_exponent) {
    long double x = (long long)next_bits() * 0x1p-63L;
    switch (below(8)) {
    case 0: return ldexpl(x, below(2 * max_exponent + 64) - max_exponent - 64);
    case 1: return ldexpl(x, below(160) - 80);
    case 2: return below(5) - 2 + ldexpl(x, -below(64));
    case 3: return x * max_exponent;
    case 4: return below(1 << below(24)) * 1.57079632679489661923132L;
    case 5: return x;
    default: return ldexpl(x, below(8));
    }
}

static void report(const char *name, int bits, long double x, long double y, long double result) {
    printf("%s %d %La %La %La\n", name, bits, x, y, result);
}

/* A base near 1 with an exponent that nearly overflows is the hardest case for pow. */
static void pick_two(int round, int max_exponent, long double *x, long double *y) {
    *x = round < SPECIALS * SPECIALS ? special_value(round / SPECIALS) : sample(max_exponent);
    *y = round < SPECIALS * SPECIALS ? special_value(round % SPECIALS) : sample(max_exponent);
    if (round >= SPECIALS * SPECIALS && round % 2) *y = (below(2001) - 1000) * max_exponent / 1000.1L / log2l(*x = fabsl(*x));
}

int main(void) {
    long double x, y;
    for (size_t index = 0; index < sizeof unary / sizeof *unary; index++) {
        const char *name = unary[index].name;
        for (int round = 0; round < SPECIALS + ROUNDS; round++) {
            x = (float)(round < SPECIALS ? special_value(round) : sample(FLT_MAX_EXP));
            report(name, FLT_MANT_DIG, x, 0, unary[index].of_float(x));
            x = (double)(round < SPECIALS ? special_value(round) : sample(DBL_MAX_EXP));
            report(name, DBL_MANT_DIG, x, 0, unary[index].of_double(x));
            x = round < SPECIALS ? special_value(round) : sample(LDBL_MAX_EXP);
            report(name, LDBL_MANT_DIG, x, 0, unary[index].of_long(x));
        }
    }
    for (size_t index = 0; index < sizeof binary / sizeof *binary; index++) {
        const char *name = binary[index].name;
        for (int round = 0; round < SPECIALS * SPECIALS + ROUNDS; round++) {
            pick_two(round, FLT_MAX_EXP, &x, &y);
            report(name, FLT_MANT_DIG, (float)x, (float)y, binary[index].of_float(x, y));
            pick_two(round, DBL_MAX_EXP, &x, &y);
            report(name, DBL_MANT_DIG, (double)x, (double)y, binary[index].of_double(x, y));
            pick_two(round, LDBL_MAX_EXP, &x, &y);
            report(name, LDBL_MANT_DIG, x, y, binary[index].of_long(x, y));
        }
    }
}
