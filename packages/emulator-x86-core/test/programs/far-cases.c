/* Jump tables whose cases lie so far apart that the translator runs out of room for its own tables. */
#include <stdio.h>

#define FAR(name) \
  __attribute__((noipa)) static int name(int x) { \
    static void *const cases[] = {&&near, &&far}; \
    goto *cases[x & 1]; \
  near: \
    __asm__ volatile("jmp 1f; .skip 1000000; 1:"); \
    x *= 3; \
  far: \
    return x + __COUNTER__; \
  }
FAR(a) FAR(b) FAR(c) FAR(d) FAR(e) FAR(f) FAR(g) FAR(h)

int main(void) {
  int sum = 0;
  for (int i = 0; i < 10; i++) sum += a(i) + b(i) + c(i) + d(i) + e(i) + f(i) + g(i) + h(i);
  printf("%d\n", sum);
}
