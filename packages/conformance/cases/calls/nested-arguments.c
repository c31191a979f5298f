#include "check.h"

__attribute__((noinline)) static long digits(int a, int b, int c, int d, int e, int f, int g, int h) {
  return ((((((a * 10L + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) * 10 + h;
}

__attribute__((noinline)) static long rotated(int a, int b, int c, int d, int e, int f, int g, int h) {
  return digits(h, a, b, c, d, e, f, g);
}

__attribute__((noinline)) static long widened(int a, int b) { return digits(b, a, b, a, b, a, b, a); }

__attribute__((noinline)) static int same(int value) { return value; }

int main(void) {
  int one = OPAQUE(int, 1);
  CHECK(digits(same(one), 2, same(3), 4, 5, same(same(6)), 7, digits(0, 0, 0, 0, 0, 0, 0, 8)) == 12345678);
  CHECK(rotated(one, 2, 3, 4, 5, 6, 7, one + 7) == 81234567);
  CHECK(widened(one, one + 1) == 21212121);
  return 0;
}
