#include "check.h"

static int global, *remembered;

static int overlap(int *first, int *second) {
  *first = 1;
  *second = 2;
  return *first;
}

static void poke(void) { ++*remembered; }

int main(void) {
  int local = 0, other = 0;
  CHECK(overlap(OPAQUE(int *, &local), OPAQUE(int *, &local)) == 2);
  CHECK(overlap(OPAQUE(int *, &local), OPAQUE(int *, &other)) == 1);
  global = 5;
  *OPAQUE(int *, &global) = 6;
  CHECK(global == 6);
  remembered = &local;
  local = 10;
  OPAQUE(void (*)(void), poke)();
  CHECK(local == 11);

  int cells[6] = {1};
  int *ahead = OPAQUE(int *, cells + 1);
  for (int i = 0; i < 5; i++) ahead[i] = cells[i] * 2;
  CHECK(cells[5] == 32);
  for (int i = 0; i < 5; i++) ahead[i] += cells[2];
  CHECK(cells[1] == 6 && cells[2] == 8 && cells[3] == 16);

  long wide = 0, source = -77;
  for (unsigned i = 0; i < sizeof wide; i++) ((char *)&wide)[i] = ((char *)&source)[i];
  CHECK(wide == -77);
  return 0;
}
