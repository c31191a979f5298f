/* The mathematical functions that have one right answer, and the floating-point environment. */
#include "random.h"
#include <complex.h>
/* glibc defines this for gcc alone. */
#ifndef CMPLX
#define CMPLX __builtin_complex
#endif
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

static long double sample(int max_exponent) {
    static const long double special[] = {0, -0.0, 1, -1, 0.5, -0.5, 2.5, INFINITY, -INFINITY, NAN};
    long double x = (long long)next_bits() >> below(64);
    if (below(8) == 0) return special[below(10)];
    return ldexpl(x, below(4) ? -below(70) : below(4) ? below(2 * max_exponent) - max_exponent - 64 : -max_exponent - 64);
}

static void note(long double value) {
    char text[48];
    mix(text, sprintf(text, "%La", isnan(value) ? NAN : value));
}

#define TRY(call)                                                                       \
    for (int round = 0; round < ROUNDS; round++) {                                      \
        real x = sample(limit), y = sample(limit), z = sample(limit), part = 0;         \
        int n = below(4 * limit) - 2 * limit;                                           \
        if (round % 3 == 0) z = -x * y;                                                 \
        note(call), note(part), mix_int(n);                                             \
    }                                                                                   \
    printf("%s %x\n", #call, digest), digest = 0

#define TRY_ALL(type, max_exponent, s)                                                                        \
    {                                                                                                         \
        typedef type real;                                                                                    \
        enum { limit = max_exponent };                                                                        \
        TRY(floor##s(x)); TRY(ceil##s(x)); TRY(trunc##s(x)); TRY(round_##s(x)); TRY(rint##s(x));              \
        TRY(nearbyint##s(x)); TRY((*(volatile real *)&part = sqrt##s(x), 0)); TRY(fabs##s(x)); TRY(logb##s(x)); TRY(fmod##s(x, y));          \
        TRY(remainder##s(x, y)); TRY(nextafter##s(x, y)); TRY(fdim##s(x, y)); TRY(fma##s(x, y, z));           \
        TRY(fmax##s(x, y) + 0); TRY(fmin##s(x, y) + 0); TRY(ldexp##s(x, n)); TRY(modf##s(x, &part));          \
        TRY(frexp##s(x, &n)); TRY(ilogb##s(x)); TRY(fabsl(x) < 1e18 ? llround##s(x) + llrint##s(x) : 0);      \
        TRY((n = 0, part = remquo##s(x, y, &n), n = isnan(part) ? 0 : n % 8, part = 0)); TRY(fpclassify(x));  \
    }

static long double (*const round_l)(long double) = roundl;
static double (*const round_)(double) = round;
static float (*const round_f)(float) = roundf;

#define ERROR_OF(call) errno = 0, sink = call, printf("%s %d\n", #call, errno)

/* On both sides of each branch cut, to nine places. */
static void complex_functions(void) {
    double complex (*const functions[])(double complex) = {cexp, clog, csqrt, csin, ccos, ctan, casin, cacos, catan,
                                                           csinh, ccosh, ctanh, casinh, cacosh, catanh};
    static const double parts[] = {0.0, -0.0, 0.3, -0.75, 2, -2, 40};
    for (int index = 0; index < 15 * 49; index++) {
        double complex result = functions[index / 49](CMPLX(parts[index % 7], parts[index / 7 % 7]));
        printf("%d %.9g %.9g\n", index, creal(result) + 0.0, cimag(result) + 0.0);
    }
}

int main(void) {
    complex_functions();
    TRY_ALL(float, FLT_MAX_EXP, f)
    TRY_ALL(double, DBL_MAX_EXP, )
    TRY_ALL(long double, LDBL_MAX_EXP, l)

    volatile double zero = 0, one = 1, sink;
    ERROR_OF(log(zero)), ERROR_OF(log(-one)), ERROR_OF(sqrt(-one)), ERROR_OF(exp(1000 * one)), ERROR_OF(expf(100 * one));
    ERROR_OF(pow(-one, 0.5)), ERROR_OF(pow(zero, -1)), ERROR_OF(acos(2 * one)), ERROR_OF(fmod(one, zero));
    ERROR_OF(exp(-1000 * one)), ERROR_OF(tgamma(-one)), ERROR_OF(atanh(one)), ERROR_OF(sin(one));
    for (int n = 0; n <= 22; n++) printf("%a %a %a\n", pow(10 * one, n), log10(pow(10 * one, n)), exp2(n * one));

#ifdef FE_UPWARD
    int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int index = 0; index < 4; index++) {
        fesetround(modes[index]);
        volatile double third = one / 3, whole = rint(-2.5 * one), lower = floor(0.5 * one);
        volatile long double long_third = one / 3.0L;
        printf("%d %a %a %a %La\n", fegetround() == modes[index], third, whole, lower, long_third);
    }
    fenv_t saved;
    feclearexcept(FE_ALL_EXCEPT);
    sink = one / zero;
    feholdexcept(&saved);
    printf("%d", fetestexcept(FE_ALL_EXCEPT));
    feraiseexcept(FE_INVALID);
    feupdateenv(&saved);
    printf(" %d\n", fetestexcept(FE_ALL_EXCEPT));
#endif
}
