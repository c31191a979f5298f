/* Control flow of every shape: nested loops, jumps into loops, tables, long chains of branches, and calls. */
#include <stdio.h>
#include <stdlib.h>

static unsigned state = 1, table[64];
static double total;

static unsigned next(void) { return (state = state * 1103515245 + 12345) >> 16; }
static int compare(const void *a, const void *b) { return *(const unsigned *)a % 97 - *(const unsigned *)b % 97; }

#define TEST(n) if (x == (n) * 7919) return n; x = x * 3 + (x >> 5) + (n);
#define TEN(n) TEST(n) TEST(n + 1) TEST(n + 2) TEST(n + 3) TEST(n + 4) TEST(n + 5) TEST(n + 6) TEST(n + 7) TEST(n + 8) TEST(n + 9)
__attribute__((noipa)) static unsigned chain(unsigned x) {
  TEN(0) TEN(10) TEN(20) TEN(30) TEN(40) TEN(50) TEN(60) TEN(70) TEN(80) TEN(90) TEN(100) TEN(110)
  return x;
}

__attribute__((noipa)) static unsigned tangle(unsigned a, unsigned b) {
  int i = 0, j = 0;
  if (a & 1) goto inner;
  if (a & 2) goto middle;
  for (; i < 6; i++) {
    a += table[b & 63];
  middle:
    for (j = 0; j < (int)(a & 7); j++) {
      b = b * 5 + a;
    inner:
      if (b < a) a -= b;
      else if (b == a) continue;
      else table[a & 63] ^= b;
    }
  }
  return a + b;
}

__attribute__((noipa)) static unsigned interpret(unsigned x) {
  static void *const handlers[] = {&&add, &&spin, &&scale, &&choose};
  int left = 40;
#define NEXT if (--left == 0) return x; goto *handlers[x >> 3 & 3]
add:
  x += table[left];
  NEXT;
spin:
  while (x & 48) x = x >> 1 ^ left;
  NEXT;
scale:
  total = total * 0.5 + x % 1000 / 3.0;
  x += (unsigned)total;
  NEXT;
choose:
  switch (x % 7) {
    case 0: x = next();
    case 1: x ^= 0x55; break;
    case 2: x = chain(x); break;
    case 3: do x += 9; while (x % 5);
    case 4: x = ~x; break;
    case 5: x *= 11;
  }
  NEXT;
}

int main(void) {
  for (int round = 0; round < 40; round++) {
    for (int i = 0; i < 64; i++) table[i] += next();
    if (round % 8 == 0) qsort(table, 64, sizeof *table, compare);
    printf("%u %u %g\n", tangle(next(), next()), interpret(next()), total);
  }
}
