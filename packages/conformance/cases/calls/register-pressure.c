#include "check.h"

#define EACH(apply) apply(0) apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) apply(7) apply(8) apply(9)
#define LOAD(n) long whole##n = OPAQUE(long, n * 3); int small##n = OPAQUE(int, -n); float real##n = OPAQUE(float, n);
#define ADVANCE(n) whole##n += small##n; real##n += 1;
#define VERIFY(n) CHECK(whole##n == 0 && small##n == -n && real##n == n + 3);

static int disturb(int depth) {
  EACH(LOAD)
  for (int round = 0; round < 3; round++) {
    if (depth > 0) CHECK(disturb(depth - 1) == 0);
    EACH(ADVANCE)
  }
  EACH(VERIFY)
  return 0;
}

int main(void) { return disturb(OPAQUE(int, 2)); }
