#include "check.h"

static int trace(int size, int matrix[size][size]) {
  int sum = 0;
  for (int i = 0; i < size; i++) sum += matrix[i][i];
  return sum;
}

int main(void) {
  int size = OPAQUE(int, 4);
  int matrix[size][size];
  for (int i = 0; i < size * size; i++) matrix[i / size][i % size] = i;
  CHECK(sizeof matrix == 16 * sizeof(int) && trace(size, matrix) == 30);

  // Each round's array is freed, or these would not fit any stack.
  for (long round = 0; round < 100000; round++) {
    volatile long scratch[size * 100];
    scratch[0] = scratch[size * 100 - 1] = round;
    if (round & 1) continue;
    CHECK(scratch[0] == round);
  }
  CHECK(matrix[3][3] == 15);
  return 0;
}
