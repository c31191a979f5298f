#include "check.h"
#include <stdint.h>

struct wide {
  long long a;
  char b[5];
};

int main(void) {
  static struct wide table[6];
  struct wide *first = OPAQUE(struct wide *, table), *last = first + OPAQUE(int, 5);
  CHECK(last - first == 5 && first - last == -5);
  CHECK(first < last && last >= first && !(last <= first));
  CHECK(&last[OPAQUE(signed char, -2)] == &table[3]);
  CHECK(&first[OPAQUE(unsigned long long, 4)] == 4 + table);
  CHECK((char *)last - (char *)first == 5 * sizeof *first);
  CHECK((struct wide *)OPAQUE(uintptr_t, (uintptr_t)last) == last);

  int grid[3][4][2];
  for (int i = 0; i < 24; i++) grid[i / 8][i / 2 % 4][i % 2] = i;
  int(*plane)[4][2] = grid + OPAQUE(int, 2);
  CHECK((*plane)[3][1] == 23 && plane[-1][2][0] == 12);
  int *cell = &grid[0][0][0], **handle = &cell;
  CHECK(*++*handle == 1 && (*cell)++ == 1 && grid[0][0][1] == 2);
  return 0;
}
