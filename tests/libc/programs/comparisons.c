/* Which comparisons of a NaN raise the invalid exception (C11 F.9.3). */
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#pragma STDC FENV_ACCESS ON

#define TRY(test) (feclearexcept(FE_ALL_EXCEPT), holds = (test), printf(" %d%d", holds != 0, !!fetestexcept(FE_ALL_EXCEPT)))

int main(void) {
    static volatile double values[] = {1.5, INFINITY, NAN};
    volatile int holds;
    for (int index = 0; index < 3; index++, puts("")) {
        double x = values[index], y = values[0];
        TRY(x < y), TRY(y <= x), TRY((float)x > 0), TRY(x >= x), TRY(x == y), TRY(x != x);
        TRY(isless(x, y)), TRY(isgreaterequal(x, y)), TRY(islessgreater(x, y)), TRY(isunordered(x, y));
        TRY(isnan(x)), TRY(isinf(x)), TRY(isfinite(x)), TRY(isnormal(x)), TRY(fpclassify(x));
    }
}
