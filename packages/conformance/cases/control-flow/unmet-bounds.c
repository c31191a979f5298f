#include "check.h"
#include <limits.h>

/* Each of these loops is ended by its `break`, since its own test would never fail. */
static int ones[12] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0};

int main(void) {
  int count = 0;
  for (int i = 0; i != 5; i += 2) {
    if (ones[i] == 0) break;
    ones[i] = 2;
    count++;
  }
  CHECK(count == 5);

  int *at = ones;
  for (int i = 9, bound = OPAQUE(int, 2); i != bound; i -= 3)
    if (*++at == 0) break;
  CHECK(at == ones + 10);

  at = ones;
  int i = OPAQUE(int, INT_MIN), last = OPAQUE(int, INT_MAX);
  do {
    if (*++at == 0) break;
  } while (i++ <= last);
  CHECK(at == ones + 10);
  return 0;
}
