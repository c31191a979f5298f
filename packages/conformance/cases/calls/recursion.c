#include "check.h"

static int is_odd(unsigned n);
static int is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
static int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int ackermann(int m, int n) {
  if (m == 0) return n + 1;
  return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

// Each call has a cell of its own, which the deeper ones read, so its frame cannot be reused.
struct link {
  int value;
  const struct link *outer;
};

static int chain(int depth, const struct link *outer) {
  struct link own = {depth, outer};
  if (depth > 0) return chain(depth - 1, &own);
  int sum = 0;
  for (; outer; outer = outer->outer) sum += outer->value;
  return sum;
}

int main(void) {
  CHECK(is_even(OPAQUE(int, 20)) && is_odd(OPAQUE(int, 21)));
  CHECK(fibonacci(OPAQUE(int, 15)) == 610);
  CHECK(ackermann(OPAQUE(int, 2), OPAQUE(int, 3)) == 9);
  CHECK(chain(OPAQUE(int, 10), 0) == 55);
  return 0;
}
