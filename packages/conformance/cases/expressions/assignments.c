#include "check.h"
#include <limits.h>

static int calls;

static int *locate(int *cells) { return cells + calls++; }

int main(void) {
  int cells[3] = {5, 6, 7};
  *locate(cells) += 10;
  (*locate(cells))++;
  CHECK(calls == 2 && cells[0] == 15 && cells[1] == 7);

  unsigned char narrow = OPAQUE(unsigned char, UCHAR_MAX);
  CHECK(++narrow == 0 && narrow-- == 0 && (narrow >>= 1) == UCHAR_MAX / 2);
  short scaled = OPAQUE(short, 7);
  CHECK((scaled *= 1.5f) == 10 && (scaled /= -3LL) == -3 && (scaled %= 2) == -1);
  _Bool flag = 0;
  CHECK((flag += 2) == 1 && flag++ == 1 && flag == 1 && --flag == 0 && --flag == 1);
  long long wide = OPAQUE(long long, 0xffffffff);
  CHECK(++wide == 0x100000000 && (wide <<= 4) == 0x1000000000 && (wide ^= -1) == -0x1000000001);
  return 0;
}
