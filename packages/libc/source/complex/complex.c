/*
 * Everything is computed in long double and then rounded. The inverse functions use the formulas of Kahan's "Branch
 * Cuts for Complex Elementary Functions", so the sign of a zero picks the side of a cut. Annex G is not claimed.
 */
#include <complex.h>
#include <math.h>

typedef long double real;
typedef long double _Complex number;

#define X __real__ z
#define Y __imag__ z

static number times_i(number z) { return CMPLXL(-Y, X); }
static number over_i(number z) { return CMPLXL(Y, -X); }

/* Multiplies a part by a factor. A part that is exactly zero stays zero, even if the factor has overflowed. */
static real scaled(real part, real factor) { return part == 0 ? part * copysignl(1, factor) : part * factor; }

real creall(number z) { return X; }
real cimagl(number z) { return Y; }
real cabsl(number z) { return hypotl(X, Y); }
real cargl(number z) { return atan2l(Y, X); }
number conjl(number z) { return CMPLXL(X, -Y); }
number cprojl(number z) { return isinf(X) || isinf(Y) ? CMPLXL(INFINITY, copysignl(0, Y)) : z; }

number cexpl(number z) { return CMPLXL(expl(X) * cosl(Y), scaled(sinl(Y), expl(X))); }

/* Near the unit circle, |z| is 1 plus a small amount, whose digits a plain log |z| would lose. */
number clogl(number z) {
    real size = cabsl(z), larger = fmaxl(fabsl(X), fabsl(Y)), smaller = fminl(fabsl(X), fabsl(Y));
    return CMPLXL(size > 0.7 && size < 1.4 ? log1pl((larger - 1) * (larger + 1) + smaller * smaller) / 2 : logl(size), cargl(z));
}

number cpowl(number z, number power) {
    if (z == 0 && (power == 0 || __real__ power > 0)) return power == 0;
    return cexpl(power * clogl(z));
}

/* The larger part of the root comes from a sum of positive terms, and the other from a division, so nothing cancels. */
number csqrtl(number z) {
    if (isinf(Y)) return CMPLXL(INFINITY, Y);
    if (z == 0) return CMPLXL(0, Y);
    real larger = fabsl(X) > 1 || fabsl(Y) > 1 ? 2 * sqrtl(fabsl(X) / 8 + hypotl(X / 8, Y / 8)) : sqrtl(2 * (fabsl(X) + cabsl(z))) / 2;
    real smaller = fabsl(Y) / larger / 2;
    return X >= 0 ? CMPLXL(larger, copysignl(smaller, Y)) : CMPLXL(smaller, copysignl(larger, Y));
}

number csinhl(number z) { return CMPLXL(sinhl(X) * cosl(Y), scaled(sinl(Y), coshl(X))); }
number ccoshl(number z) { return CMPLXL(coshl(X) * cosl(Y), scaled(sinl(Y), sinhl(X))); }

number ctanhl(number z) {
    enum { SATURATED = 30 };
    if (fabsl(X) > SATURATED) return CMPLXL(copysignl(1, X), 4 * sinl(Y) * cosl(Y) * expl(-2 * fabsl(X)));
    real divisor = sinhl(X) * sinhl(X) + cosl(Y) * cosl(Y);
    return CMPLXL(sinhl(X) * coshl(X) / divisor, sinl(Y) * cosl(Y) / divisor);
}

number csinl(number z) { return over_i(csinhl(times_i(z))); }
number ccosl(number z) { return ccoshl(times_i(z)); }
number ctanl(number z) { return over_i(ctanhl(times_i(z))); }

static number root_of_one_minus(number z) { return csqrtl(CMPLXL(1 - X, -Y)); }
static number root_of_one_plus(number z) { return csqrtl(CMPLXL(1 + X, Y)); }

number casinl(number z) {
    number minus = root_of_one_minus(z), plus = root_of_one_plus(z);
    return CMPLXL(atan2l(X, creall(minus * plus)), asinhl(cimagl(conjl(minus) * plus)));
}

number cacosl(number z) {
    number minus = root_of_one_minus(z), plus = root_of_one_plus(z);
    return CMPLXL(2 * atan2l(creall(minus), creall(plus)), asinhl(cimagl(conjl(plus) * minus)));
}

number cacoshl(number z) {
    number angle = cacosl(z);
    return CMPLXL(fabsl(cimagl(angle)), copysignl(creall(angle), Y));
}

number catanhl(number z) {
    real x = fabsl(X);
    return CMPLXL(copysignl(log1pl(4 * x / ((1 - x) * (1 - x) + Y * Y)) / 4, X), atan2l(2 * Y, (1 - x) * (1 + x) - Y * Y) / 2);
}

number casinhl(number z) { return over_i(casinl(times_i(z))); }
number catanl(number z) { return over_i(catanhl(times_i(z))); }

/* The narrower types */

#define TO_REAL(name)                                        \
    double name(double _Complex z) { return name##l(z); } \
    float name##f(float _Complex z) { return name##l(z); }

#define TO_COMPLEX(name)                                              \
    double _Complex name(double _Complex z) { return name##l(z); } \
    float _Complex name##f(float _Complex z) { return name##l(z); }

TO_REAL(creal) TO_REAL(cimag) TO_REAL(cabs) TO_REAL(carg)
TO_COMPLEX(conj) TO_COMPLEX(cproj) TO_COMPLEX(cexp) TO_COMPLEX(clog) TO_COMPLEX(csqrt)
TO_COMPLEX(csin) TO_COMPLEX(ccos) TO_COMPLEX(ctan) TO_COMPLEX(casin) TO_COMPLEX(cacos) TO_COMPLEX(catan)
TO_COMPLEX(csinh) TO_COMPLEX(ccosh) TO_COMPLEX(ctanh) TO_COMPLEX(casinh) TO_COMPLEX(cacosh) TO_COMPLEX(catanh)

double _Complex cpow(double _Complex z, double _Complex power) { return cpowl(z, power); }
float _Complex cpowf(float _Complex z, float _Complex power) { return cpowl(z, power); }
