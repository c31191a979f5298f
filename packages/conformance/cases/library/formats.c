#include "check.h"
#include <stdio.h>
#include <string.h>

int main(void) {
  char text[48];
  CHECK(snprintf(text, sizeof text, "%d|%5u|%-4x|%c|%.2s", -12, 34u, 255, 'z', "abc") == 19);
  CHECK(strcmp(text, "-12|   34|ff  |z|ab") == 0);
  CHECK(snprintf(text, 8, "%ld %lld", -2000000000L, 1LL << 40) == 25);
  CHECK(strcmp(text, "-200000") == 0);
  return 0;
}
