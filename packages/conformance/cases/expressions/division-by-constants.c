#include "check.h"
#include <limits.h>

#define SAME(type, divisor) (value / (type)(divisor) == value / OPAQUE(type, divisor))
#define SAME_REST(type, divisor) (value % (type)(divisor) == value % OPAQUE(type, divisor))

int main(void) {
  static const long samples[] = {0, 1, -1, 6, 7, -7, 999, -1000, 32767, -32767, LONG_MAX, LONG_MIN, LONG_MIN + 1};
  for (unsigned i = 0; i < COUNT(samples); i++) {
    {
      int value = OPAQUE(int, samples[i]);
      CHECK(SAME(int, 2) && SAME(int, -8) && SAME(int, 3) && SAME(int, -7) && SAME(int, 1000) && SAME(int, INT_MIN));
      CHECK(SAME_REST(int, 2) && SAME_REST(int, -16) && SAME_REST(int, 7) && SAME_REST(int, INT_MAX));
    }
    {
      unsigned value = OPAQUE(unsigned, samples[i]);
      CHECK(SAME(unsigned, 3) && SAME(unsigned, 7) && SAME(unsigned, 14) && SAME(unsigned, -3));
      CHECK(SAME_REST(unsigned, 10) && SAME_REST(unsigned, 64));
    }
    {
      long value = OPAQUE(long, samples[i]);
      CHECK(SAME(long, 15) && SAME(long, 65536) && SAME_REST(long, 1000003) && SAME_REST(long, -4));
    }
    {
      unsigned long value = OPAQUE(unsigned long, samples[i]);
      CHECK(SAME(unsigned long, 7) && SAME(unsigned long, 10) && SAME_REST(unsigned long, 1000000007));
    }
  }
  CHECK(OPAQUE(int, -7) / 2 == -3 && OPAQUE(int, -7) % 2 == -1);
  return 0;
}
