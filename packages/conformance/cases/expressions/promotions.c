#include "check.h"
#include <limits.h>

int main(void) {
  signed char minus = OPAQUE(signed char, -1);
  CHECK(minus < 0 && ((char)minus < 0) == (CHAR_MIN < 0) && (unsigned char)minus == UCHAR_MAX);
  CHECK((unsigned long long)minus == ULLONG_MAX);
  CHECK(!(OPAQUE(int, -1) < OPAQUE(unsigned, 1)));
  CHECK(OPAQUE(long long, -1) < OPAQUE(unsigned, 1));
  CHECK(OPAQUE(unsigned, UINT_MAX) + 1 == 0 && OPAQUE(unsigned, UINT_MAX) + 1LL > UINT_MAX);
  CHECK((OPAQUE(int, 1) ? -1 : 1u) == UINT_MAX);
  CHECK((_Bool)OPAQUE(long long, 1LL << 40) == 1 && (_Bool)OPAQUE(float, 0.25f) == 1);
  CHECK(sizeof(minus + minus) == sizeof(int) && sizeof(1 << 1LL) == sizeof(int));

  // Differences that overflow must not decide a comparison.
  CHECK(OPAQUE(int, INT_MIN) < OPAQUE(int, INT_MAX) && OPAQUE(int, -20000) < OPAQUE(int, 20000));
  CHECK(OPAQUE(unsigned, 0) < OPAQUE(unsigned, UINT_MAX) && OPAQUE(long, LONG_MAX) > OPAQUE(long, -2));
  return 0;
}
