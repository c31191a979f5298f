#include "check.h"
#include <limits.h>

static int of_signed(long long value) {
  switch (value) {
  case LLONG_MIN: return 1;
  case -0x100000000: return 2;
  case -1: return 3;
  case 0 ... 3: return 4;
  case 0xffffffff: return 5;
  case 0x100000001: return 6;
  case LLONG_MAX: return 7;
  }
  return 0;
}

static int of_unsigned(unsigned value) {
  switch (value) {
  case 0: return 1;
  case INT_MAX - 1u ... INT_MAX + 2u: return 2;
  case UINT_MAX: return 3;
  }
  return 0;
}

int main(void) {
  static const long long hits[] = {LLONG_MIN, -0x100000000, -1, 3, 0xffffffff, 0x100000001, LLONG_MAX};
  static const long long misses[] = {LLONG_MIN + 1, -2, 4, 0x100000000, 0x100000002, LLONG_MAX - 1};
  for (int i = 0; i < (int)COUNT(hits); i++) CHECK(of_signed(OPAQUE(long long, hits[i])) == i + 1);
  for (int i = 0; i < (int)COUNT(misses); i++) CHECK(of_signed(OPAQUE(long long, misses[i])) == 0);
  CHECK(of_unsigned(OPAQUE(unsigned, INT_MAX)) == 2);
  CHECK(of_unsigned(OPAQUE(unsigned, INT_MAX + 1u)) == 2);
  CHECK(of_unsigned(OPAQUE(unsigned, INT_MAX + 3u)) == 0);
  CHECK(of_unsigned(OPAQUE(unsigned, -1)) == 3);
  return 0;
}
