#include "check.h"

typedef int operation(int, int);

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static int multiply(int a, int b) { return a * b; }

static operation *const table[] = {add, subtract, multiply, 0};

static operation *choose(int index) { return table[index]; }

static int fold(operation *combine, const int *values, int count) {
  return count == 1 ? *values : combine(fold(combine, values, count - 1), values[count - 1]);
}

// Calls itself only through a pointer.
static int depth(int n, int unused) { return n == 0 ? unused : 1 + OPAQUE(operation *, depth)(n - 1, unused) * n; }

int main(void) {
  static const int values[] = {10, 3, 2};
  CHECK(fold(choose(OPAQUE(int, 0)), values, 3) == 15);
  CHECK(fold(choose(OPAQUE(int, 1)), values, 3) == 5);
  CHECK((***choose)(OPAQUE(int, 2))(6, 7) == 42);
  CHECK(choose(OPAQUE(int, 1)) == subtract && choose(OPAQUE(int, 1)) != add && !choose(OPAQUE(int, 3)));
  void (*erased)(void) = OPAQUE(void (*)(void), (void (*)(void))multiply);
  CHECK(((operation *)erased)(-3, 5) == -15);
  CHECK(depth(OPAQUE(int, 3), 0) == 10);
  return 0;
}
