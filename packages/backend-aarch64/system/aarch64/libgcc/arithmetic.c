/*
 * The routines that gcc's and clang's objects call for `long double` and `__int128`. Our compiler has its own for these
 * operations, so each is written as the operation itself.
 */
typedef long double quad;
typedef unsigned __int128 wide;

quad __addtf3(quad a, quad b) { return a + b; }
quad __subtf3(quad a, quad b) { return a - b; }
quad __multf3(quad a, quad b) { return a * b; }
quad __divtf3(quad a, quad b) { return a / b; }

/* A comparison's result is compared with zero in the same way, so a NaN must give whichever sign makes that false. */
int __letf2(quad a, quad b) { return a < b ? -1 : a != b; }
int __getf2(quad a, quad b) { return -__letf2(b, a); }
int __eqtf2(quad a, quad b) { return a != b; }
int __netf2(quad a, quad b) { return a != b; }
int __lttf2(quad a, quad b) { return __letf2(a, b); }
int __gttf2(quad a, quad b) { return __getf2(a, b); }
int __unordtf2(quad a, quad b) { return a != a || b != b; }

#define CONVERSION(name, from, to) to __##name(from value) { return value; }

#define INTEGER_CONVERSIONS(integer_mode, integer, real_mode, real)           \
    CONVERSION(float##integer_mode##real_mode, integer, real)                 \
    CONVERSION(floatun##integer_mode##real_mode, unsigned integer, real)      \
    CONVERSION(fix##real_mode##integer_mode, real, integer)                   \
    CONVERSION(fixuns##real_mode##integer_mode, real, unsigned integer)

CONVERSION(extendsftf2, float, quad)
CONVERSION(extenddftf2, double, quad)
CONVERSION(trunctfsf2, quad, float)
CONVERSION(trunctfdf2, quad, double)
INTEGER_CONVERSIONS(si, int, tf, quad)
INTEGER_CONVERSIONS(di, long, tf, quad)
INTEGER_CONVERSIONS(ti, __int128, tf, quad)
INTEGER_CONVERSIONS(ti, __int128, df, double)
INTEGER_CONVERSIONS(ti, __int128, sf, float)

__int128 __divti3(__int128 a, __int128 b) { return a / b; }
__int128 __modti3(__int128 a, __int128 b) { return a % b; }
__int128 __ashrti3(__int128 a, int count) { return a >> count; }
wide __udivti3(wide a, wide b) { return a / b; }
wide __umodti3(wide a, wide b) { return a % b; }
wide __ashlti3(wide a, int count) { return a << count; }
wide __lshrti3(wide a, int count) { return a >> count; }
