#include "check.h"

struct cell {
  int value;
  struct cell *next;
};

static int sum_to(int count) {
  struct cell *list = 0;
  for (int i = 1; i <= count; i++) {
    struct cell *cell = __builtin_alloca(sizeof *cell + i);
    *cell = (struct cell){i, list};
    list = cell;
  }
  int sum = count > 2 ? sum_to(count - 3) : 0;
  for (; list; list = list->next) sum += list->value;
  return sum;
}

int main(void) {
  for (int round = 0; round < 500; round++) CHECK(sum_to(OPAQUE(int, 8)) == 36 + 15 + 3);
  return 0;
}
