#include "check.h"
#include <stdint.h>

union word {
  float real;
  uint_least32_t bits;
  uint_least16_t halves[2];
};

struct tagged {
  int kind;
  union {
    long number;
    struct {
      char low, high;
    };
  };
};

int main(void) {
  union word word = {OPAQUE(float, -1.5f)};
  CHECK(word.bits == 0xbfc00000);
  word.bits = 0x12345678;
  CHECK(word.halves[0] + word.halves[1] == 0x68ac);
  word.halves[0] = word.halves[1] = 0x4040;
  CHECK(word.bits == 0x40404040 && word.real > 3 && word.real < 3.01f);
  struct tagged value = {.kind = 2, .high = 9};
  CHECK(value.low == 0 && value.high == 9 && (void *)&value.number == &value.low);
  return 0;
}
