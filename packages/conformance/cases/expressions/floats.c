#include "check.h"

static int is_negative_zero(float value) { return value == 0 && 1 / value < 0; }

int main(void) {
  float zero = OPAQUE(float, 0), unordered = zero / zero, large = OPAQUE(float, 16777216);
  CHECK(unordered != unordered && !(unordered < 1) && !(unordered >= 1) && unordered);
  CHECK(!(unordered - unordered == 0) && !(unordered * 0 == 0));
  CHECK(is_negative_zero(-zero) && !is_negative_zero(0 - zero) && !is_negative_zero(-zero + 0));
  CHECK((unordered < 1 ? unordered : 1) == 1 && (1 > unordered ? 2 : 3) == 3);
  CHECK((float)(large + 1) - large == 0);
  CHECK((int)OPAQUE(double, -2.75) == -2 && (unsigned long)OPAQUE(double, 4e9) == 4000000000);
  CHECK(OPAQUE(float, 1) / 3 * 3 == 1 && OPAQUE(float, 5) / 3 == 0x1.aaaaaap0f);
  return 0;
}
