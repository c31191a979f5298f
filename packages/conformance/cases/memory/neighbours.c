#include "check.h"
#include <stdint.h>

// A store changes its own object and neither neighbour.
#define TRY(type, value)                                                                                               \
  do {                                                                                                                 \
    type cells[3] = {1, 2, 3};                                                                                         \
    OPAQUE(type *, cells)[1] = value;                                                                                  \
    CHECK(cells[0] == 1 && cells[1] == (type)value && cells[2] == 3);                                                  \
  } while (0)

int main(void) {
  TRY(signed char, -128);
  TRY(unsigned char, 255);
  TRY(short, -32767);
  TRY(unsigned short, 65535);
  TRY(int_least32_t, -2000000000);
  TRY(uint_least32_t, 4000000000);
  TRY(long long, -0x123456789abcdef);
  TRY(float, -0.375f);
  TRY(double, 1e30);
  return 0;
}
