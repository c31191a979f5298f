#include "check.h"
#include <limits.h>

__attribute__((noinline)) static signed char to_signed(long value) { return value; }
__attribute__((noinline)) static unsigned char to_unsigned(long value) { return value; }
__attribute__((noinline)) static unsigned short to_short(long value) { return value; }
__attribute__((noinline)) static _Bool to_bool(long value) { return value; }
__attribute__((noinline)) static long from_narrow(signed char a, unsigned char b, unsigned short c) {
  return (long)a + b + c;
}

int main(void) {
  long all = OPAQUE(long, -1), high = OPAQUE(long, 0x10000);
  CHECK(to_signed(high - 1) == -1);
  CHECK(to_unsigned(all) == UCHAR_MAX);
  CHECK(to_short(all) == 65535L);
  CHECK(to_bool(high) == 1 && to_short(high) == 0);
  CHECK(from_narrow(high - 2, high + 3, all) == 65536);
  return 0;
}
