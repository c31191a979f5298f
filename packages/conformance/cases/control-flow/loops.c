#include "check.h"

int main(void) {
  int limit = OPAQUE(int, 10), sum = 0, i;
  for (i = 0; i < limit; i++) sum += i;
  CHECK(sum == 45 && i == 10);
  for (i = limit; i < limit; i++) sum = 0;
  CHECK(sum == 45);
  do sum++;
  while (sum < limit);
  CHECK(sum == 46);
  for (sum = 0, i = 0;; i++) {
    if (i & 1) continue;
    if (i > limit) break;
    sum += i;
  }
  CHECK(sum == 30 && i == 12);
  for (sum = 0, i = limit; i-- > 0;)
    for (int j = i; j < limit; j += 3) sum++;
  CHECK(sum == 22 && i == -1);

  // The value before the last increment outlives the loop.
  int previous;
  i = 0;
  do previous = i++;
  while (i < limit);
  CHECK(previous == 9);
  return 0;
}
