/* What later extensions change outside vectorised loops. It prints the same whatever the compiler and the processor. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))
#define BITS(type, width, ctz, clz, popcount)                                                          \
  APART type andn##width(type x, const type *y) { return ~x & *y; }                                    \
  APART type lowest##width(type x) { return (x & -x) + 3 * (x & (x - 1)) + 5 * (x ^ (x - 1)); }        \
  APART type low_bits##width(type x, int n) { return (x & (((type)1 << n) - 1)) - (~x & ~(~(type)0 << n)); } \
  APART type shifts##width(const type *x, int n) { return (*x << n) ^ *x >> n ^ (type)((int##width##_t)*x >> n) * 3; } \
  APART type rotations##width(type x) { return (x << 7 | x >> (width - 7)) + 3 * (x >> 13 | x << (width - 13)); } \
  APART int counts##width(type x) { return (x ? ctz(x) : width) + 100 * (x ? clz(x) : width) + 10000 * popcount(x); } \
  static void bits##width(type x, type y, int n) {                                                     \
    type all[] = {andn##width(x, &y), lowest##width(x), low_bits##width(x, n), shifts##width(&x, n),   \
                  rotations##width(x), counts##width(x)};                                              \
    for (int i = 0; i < 6; i++) printf("%llx ", (unsigned long long)all[i]);                           \
  }
BITS(uint32_t, 32, __builtin_ctz, __builtin_clz, __builtin_popcount)
BITS(uint64_t, 64, __builtin_ctzll, __builtin_clzll, __builtin_popcountll)

APART double down(double x) { return floor(x); }
APART void rounded(double x, float y) {
  printf("%a %a %a %a %a\n", down(x), ceil(x), trunc(x), rint(x), nearbyint(x));
  printf("%a %a %a %a %a\n", floorf(y), ceilf(y), truncf(y), rintf(y), nearbyintf(y));
}

typedef int narrow __attribute__((vector_size(16)));
typedef int wide __attribute__((vector_size(32)));
static volatile int seed = 3;
static wide kept;

/* Its `vzeroupper` must not harm a caller that knows which registers it writes. */
static APART void touch(void) { kept += kept + seed; }

#ifdef __x86_64__
/* This convention preserves only the lower halves of xmm6 to xmm15. */
APART __attribute__((ms_abi)) narrow foreign(int a, narrow b, double c, narrow d) { return touch(), b * a - d + (int)c; }
#else
#define foreign(a, b, c, d) (touch(), (b) * (a) - (d) + (int)(c))
#endif

APART void across_calls(void) {
  wide a = (wide){1, 2, 3, 4, 5, 6, 7, 8} * seed, b = a * a, c = b - seed;
  narrow d = {seed, 1, 2, 3};
  for (int i = 0; i < seed; i++) {
    wide old = a;
    touch();
    d = foreign(i, d, 2.5, d + 1);
    a = b, b = c, c = old + kept;
  }
  for (int i = 0; i < 8; i++) printf("%d %d %d %d\n", a[i], b[i], c[i], d[i / 2]);
}

int main(void) {
  static const uint64_t values[] = {0, 1, -1, 0x80000000, 0x8000000000000000, 0x0123456789abcd00, 0xfedcba9876543210};
  static const double numbers[] = {0.5, -0.5, 2.5, -3.5, 1e30, -0.0, 8388607.5, INFINITY};
  for (int i = 0; i < 7; i++)
    for (int n = 0; n < 64; n += 9) bits32(values[i], values[6 - i], n & 31), bits64(values[i], values[6 - i], n), puts("");
  for (int i = 0; i < 8; i++) rounded(numbers[i], numbers[i]);
  across_calls();
}
