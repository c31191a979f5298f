#include "check.h"
#include <setjmp.h>

static jmp_buf outer, inner;

static int descend(int depth, jmp_buf to, int value) {
  if (depth == 0) longjmp(to, value);
  return descend(depth - 1, to, value) + 1;
}

static int catch_and_pass_on(void) {
  if (setjmp(inner) == 0) descend(3, inner, 1);
  return descend(2, outer, 7);
}

int main(void) {
  long kept = OPAQUE(long, 123456);
  volatile int visits = 0;
  switch (setjmp(outer)) {
  case 0: CHECK(visits++ == 0); descend(5, outer, 0);
  case 1: CHECK(visits++ == 1); catch_and_pass_on();
  case 7: CHECK(visits == 2); break;
  default: CHECK(0);
  }
  CHECK(kept == 123456);
  return 0;
}
