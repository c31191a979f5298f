/* Exits with the line of the first check that fails. gcc -frounding-math passes it too. */
#include <fenv.h>
#include <stdint.h>

#define CHECK(condition) if (!(condition)) return __LINE__

enum { WIDTH = 2 };
typedef char narrow;
char *aligned = &(_Alignas(256) char){1};

static int is_aligned(void *volatile address) { return (uintptr_t)address % 256 == 0; }

static int scopes(void) {
    if (sizeof(enum { WIDTH = 3 })) CHECK(WIDTH == 3);
    if (!sizeof(enum { A })) ; else if (sizeof(enum { A = 1 })) CHECK(A == 1);
    if (0) (void)sizeof(enum { WIDTH = 4 }); else CHECK(WIDTH == 2);
    switch (sizeof(enum { WIDTH = 5, narrow })) {}
    while (!sizeof(enum { narrow })) {}
    do (void)sizeof(enum { WIDTH = 6 }); while (WIDTH != 2);
    narrow after = WIDTH;
    CHECK(after == 2);
    return 0;
}

struct { int first, second[2]; } tentative;

static int objects(void) {
    static _Bool truths[] = {&tentative, &tentative.second[1] ? 1 : 0, !&tentative, &tentative.first ? 0 : 1};
    CHECK(truths[0] && truths[1] && !truths[2] && !truths[3]);
    CHECK(is_aligned(aligned) && is_aligned(&(_Alignas(256) char){2}) && is_aligned((_Alignas(256) int[]){3}));
    struct { char before; int a : 4, b : 17; char after; long long c : 33; short last; } s = {1, -2, 3, 4, -5, 6};
    s.a++, s.b -= 9, s.c *= 3;
    CHECK(s.before == 1 && s.a == -1 && s.b == -6 && s.after == 4 && s.c == -15 && s.last == 6);
    return 0;
}

#pragma STDC FENV_ACCESS ON
static int rounding(void) {
    fesetround(FE_DOWNWARD);
    volatile double low = 1.0 / 3;
    volatile float below = 16777217;
    fesetround(FE_UPWARD);
    volatile double high = 1.0 / 3;
    volatile float above = 16777217;
    fesetround(FE_TONEAREST);
    CHECK(low < high);
#ifdef __callframe__ /* gcc folds or drops these, as it does not implement the pragma. */
    CHECK(below < above);
    feclearexcept(FE_ALL_EXCEPT);
    1.0 / 0.0;
    CHECK(fetestexcept(FE_DIVBYZERO));
    (void)(float)1e300;
    CHECK(fetestexcept(FE_OVERFLOW));
#endif
    return 0;
}

int main(void) { return scopes() ?: objects() ?: rounding(); }
