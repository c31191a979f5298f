#include "check.h"
#include <limits.h>

int main(void) {
  int count = 0;
  for (unsigned i = OPAQUE(unsigned, UINT_MAX - 2); i != 3; i++) count++;
  CHECK(count == 6);
  count = 0;
  for (unsigned char i = OPAQUE(unsigned char, UCHAR_MAX - 4); i > 1; i += 2) count++;
  CHECK(count == 3);
  count = 0;
  for (unsigned i = OPAQUE(unsigned, 4); i < 5; i--) count++;
  CHECK(count == 5);
  count = 0;
  for (int i = OPAQUE(int, INT_MAX - 5); i < INT_MAX; i++) count++;
  CHECK(count == 5);
  count = 0;
  for (int i = OPAQUE(int, INT_MIN + 3); i > INT_MIN; i--) count++;
  CHECK(count == 3);
  return 0;
}
