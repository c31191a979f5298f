#include "check.h"

static int table[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static int sum_ahead(const int *cells, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) {
    __builtin_prefetch(cells + i + 2);
    __builtin_prefetch((const char *)(cells + i) - 3, 0, 0);
    sum += cells[i];
  }
  return sum;
}

int main(void) {
  int local = 5, *cursor = table, hints = 0;
  __builtin_prefetch(0);
  __builtin_prefetch(OPAQUE(char *, 0) + 1, 1, 1);
  __builtin_prefetch(&local, 1, 2);
  __builtin_prefetch((char *)table + 1, 1, 3);
  __builtin_prefetch(cursor++, hints++);
  CHECK(local == 5 && cursor == table + 1 && hints == 1);
  CHECK(sum_ahead(OPAQUE(int *, table), OPAQUE(int, 6)) == 21);
  return 0;
}
