#include "check.h"
#include <stdarg.h>

static long long total(const char *kinds, va_list list) {
  long long sum = 0;
  for (; *kinds; kinds++) {
    if (*kinds == 'i') sum += va_arg(list, int);
    if (*kinds == 'l') sum += va_arg(list, long long);
    if (*kinds == 'd') sum += (long)va_arg(list, double);
    if (*kinds == 'p') sum += *va_arg(list, int *);
  }
  return sum;
}

// Reads its arguments three times: through a copy, the original, and after starting again.
static long long thrice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  long long sum = total(kinds, copy) + total(kinds, list);
  va_end(copy);
  va_end(list);
  va_start(list, kinds);
  sum += total(kinds, list);
  va_end(list);
  return sum;
}

int main(void) {
  int hundred = 100;
  CHECK(thrice("") == 0);
  CHECK(thrice("iid", (signed char)-1, (short)3, 8.0f) == 30);
  CHECK(thrice("ldpilildl", 1LL << 40, 2.0, &hundred, 3, 4LL, 5, 6LL, 7.0, -(1LL << 40)) == 381);
  CHECK(thrice("li", thrice("i", 1), (int)thrice("ii", 2, 3)) == 54);
  return 0;
}
