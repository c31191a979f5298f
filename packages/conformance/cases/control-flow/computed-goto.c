#include "check.h"

static int run(const unsigned char *code) {
  static void *const handlers[] = {&&stop, &&increment, &&twice, &&negate};
  int value = 0;
  goto *handlers[*code++];
increment:
  value++;
  goto *handlers[*code++];
twice:
  value *= 2;
  goto *handlers[*code++];
negate:
  value = -value;
  goto *handlers[*code++];
stop:
  return value;
}

int main(void) {
  static const unsigned char program[] = {1, 2, 1, 2, 3, 1, 0};
  CHECK(run(OPAQUE(const unsigned char *, program)) == -5);
  CHECK(run(program + 6) == 0);
  return 0;
}
