#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

int abs(int value) { return value < 0 ? -value : value; }
long labs(long value) { return value < 0 ? -value : value; }
long long llabs(long long value) { return value < 0 ? -value : value; }
intmax_t imaxabs(intmax_t value) { return value < 0 ? -value : value; }

div_t div(int top, int bottom) { return (div_t){top / bottom, top % bottom}; }
ldiv_t ldiv(long top, long bottom) { return (ldiv_t){top / bottom, top % bottom}; }
lldiv_t lldiv(long long top, long long bottom) { return (lldiv_t){top / bottom, top % bottom}; }
imaxdiv_t imaxdiv(intmax_t top, intmax_t bottom) { return (imaxdiv_t){top / bottom, top % bottom}; }

int ffs(int bits) { return bits ? __builtin_ctz(bits) + 1 : 0; }
