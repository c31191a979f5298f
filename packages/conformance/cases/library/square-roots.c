#include "check.h"
#include <errno.h>
#include <math.h>

int main(void) {
    errno = 0;
    CHECK(sqrt(OPAQUE(double, 6.25)) + sqrtf(OPAQUE(float, 16)) == 6.5);
    CHECK(errno == 0);
    CHECK(isnan(sqrt(OPAQUE(double, -1))));
    CHECK(errno == EDOM);
    return 0;
}
