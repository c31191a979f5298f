#include "check.h"
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  int *values = calloc(10, sizeof *values);
  CHECK(values && values[9] == 0);
  for (int i = 0; i < 10; i++) values[i] = i * 7 % 10;
  values = realloc(values, 300 * sizeof *values);
  qsort(values, 10, sizeof *values, ascending);
  for (int i = 0; i < 10; i++) CHECK(values[i] == i);
  free(values);
  for (int round = 0; round < 1000; round++) {
    char *block = OPAQUE(char *, malloc(1000));
    CHECK(block);
    free(block);
  }
  return 0;
}
