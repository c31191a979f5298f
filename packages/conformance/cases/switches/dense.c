#include "check.h"
#include <limits.h>

static int classify(int value) {
  int result = 0;
  switch (value) {
  case -2: return 1;
  case -1: result = 10;
  case 0: result += 2; break;
  default: result = 50;
  case 1: result += 3; break;
  case 2:
  case 4: return 4;
  case 5: return 5;
  case 6: result = 6; break;
  case 7: break;
  }
  return result;
}

int main(void) {
  static const int expected[] = {53, 1, 12, 2, 3, 4, 53, 4, 5, 6, 0, 53};
  for (int value = -3; value <= 8; value++) CHECK(classify(OPAQUE(int, value)) == expected[value + 3]);
  CHECK(classify(OPAQUE(int, INT_MIN)) == 53);
  CHECK(classify(OPAQUE(int, INT_MAX)) == 53);
  return 0;
}
