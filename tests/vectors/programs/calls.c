/* Passes vectors between two compilers. One compiles this with CALLER defined, and the other without. */
#include <stdarg.h>
#include <stdio.h>

#ifdef __x86_64__
#define WIDE_LANES(F) F(__int128, 16)
#else
#define WIDE_LANES(F)
#endif
typedef long long llong;
#define SHAPES(F)                                                                               \
  F(char, 1) F(char, 2) F(short, 4) F(float, 4) F(char, 8) F(float, 8) F(llong, 8) F(double, 8) \
  F(char, 16) F(float, 16) F(int, 32) F(double, 32) F(int, 64) WIDE_LANES(F)

#define DECLARE(lane, size) DECLARE_AS(lane##size, lane, size)
#define DECLARE_AS(type, lane, size)                                                                 \
  typedef lane type __attribute__((vector_size(size)));                                              \
  struct type { type v; };                                                                           \
  type many_##type(int, type, double, type, type, char, type, type, type, type, type, type, int);    \
  struct type wrapped_##type(char, struct type, struct type);                                        \
  type listed_##type(type, int, ...);
SHAPES(DECLARE)

#ifdef CALLER
#define CALL(lane, size) CALL_AS(lane##size, (int)(size / sizeof(lane)))
#define CALL_AS(type, count)                                                            \
  {                                                                                     \
    type a, b;                                                                          \
    for (int i = 0; i < count; i++) a[i] = i + 1, b[i] = 3 - i;                         \
    type x = many_##type(1, a, 2, b, a + 1, 3, b + 1, a, b, a + 2, b + 2, a + 3, 4);    \
    type y = wrapped_##type(5, (struct type){a}, (struct type){b}).v;                   \
    type z = listed_##type(a, 9, 1, b, 2, a, 3, b, 4, a, 5, b, 6, a, 7, b, 8, a, 9, b); \
    printf(#type);                                                                      \
    for (int i = 0; i < count; i++) printf(" %d %d %d", (int)x[i], (int)y[i], (int)z[i]); \
    puts("");                                                                           \
  }
int main(void) { SHAPES(CALL) }
#else
#define DEFINE(lane, size) DEFINE_AS(lane##size, lane)
#define DEFINE_AS(type, lane)                                                                                        \
  type many_##type(int i, type a, double d, type b, type c, char k, type e, type f, type g, type h, type m, type n, int j) { \
    return a - b + c * e - f + g * 2 + h - m * 3 + n + (lane)(i + 2 * d + 3 * k + 4 * j);                            \
  }                                                                                                                  \
  struct type wrapped_##type(char k, struct type a, struct type b) { return (struct type){a.v * (lane)k - b.v}; }    \
  type listed_##type(type total, int count, ...) {                                                                   \
    va_list list;                                                                                                    \
    va_start(list, count);                                                                                           \
    while (count--) {                                                                                                \
      lane factor = va_arg(list, int);                                                                               \
      total += factor * va_arg(list, type);                                                                          \
    }                                                                                                                \
    va_end(list);                                                                                                    \
    return total;                                                                                                    \
  }
SHAPES(DEFINE)
#endif
