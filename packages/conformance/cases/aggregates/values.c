#include "check.h"

struct pair {
  long first, second;
};

static struct pair shared = {1, 2};

static struct pair swapped(const struct pair *pair) { return (struct pair){pair->second, pair->first}; }

static long spoil_then_read(struct pair copy) {
  shared.first = 100;
  return copy.first;
}

static struct pair step(struct pair pair, int count) {
  return count == 0 ? pair : step((struct pair){pair.second, pair.first + pair.second}, count - 1);
}

int main(void) {
  // The result must not be built in the object that the callee still reads.
  shared = swapped(&shared);
  CHECK(shared.first == 2 && shared.second == 1);
  struct pair local = {3, 4};
  local = swapped(&local);
  CHECK(local.first == 4 && local.second == 3);
  local = (struct pair){local.second, local.first};
  CHECK(local.first == 3 && local.second == 4);
  CHECK(spoil_then_read(shared) == 2);
  CHECK(step((struct pair){0, 1}, OPAQUE(int, 10)).first == 55);
  CHECK((OPAQUE(int, 0) ? shared : local).second == 4);
  struct pair a, b;
  a = b = local;
  CHECK(a.first == 3 && b.second == 4);
  return 0;
}
