#include "check.h"

// A loop with two entries.
static int walk(int start, int steps) {
  int trail = 0;
  if (start) goto odd;
even:
  trail = trail * 3 + 1;
  if (--steps == 0) return trail;
odd:
  trail = trail * 3 + 2;
  if (--steps != 0) goto even;
  return -trail;
}

static void copy_unrolled(char *to, const char *from, int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0:
    do {
      *to++ = *from++;
    case 2: *to++ = *from++;
    case 1: *to++ = *from++;
    } while (--rounds > 0);
  }
}

int main(void) {
  CHECK(walk(OPAQUE(int, 0), OPAQUE(int, 3)) == 16);
  CHECK(walk(OPAQUE(int, 1), OPAQUE(int, 3)) == -23);
  for (int count = 1; count < 8; count++) {
    char buffer[9] = "........";
    copy_unrolled(buffer, "abcdefgh", OPAQUE(int, count));
    CHECK(buffer[0] == 'a' && buffer[count - 1] == 'a' + count - 1 && buffer[count] == '.');
  }
  return 0;
}
