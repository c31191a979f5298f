// A constant that is too large for an instruction's displacement, in one sum with a small negative one.
#include "check.h"

static volatile long long left = 5, right = 7;
static char bytes[4] = {1, 2, 3, 4};
static char *volatile start = bytes;

int main(void) {
  long long x = left, y = right;
  CHECK(x + 0x80000000LL + y - 1 == 0x8000000bLL);
  CHECK(y + (x + 0x123400000000LL) - 100 == 0x1233ffffffa8LL);
  left = -0x7ffffffdLL;
  char *end = start + (left + 0x80000000LL);
  CHECK(end[-1] == 3);
  return 0;
}
