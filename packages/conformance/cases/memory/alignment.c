#include "check.h"
#include <stdint.h>

static char odd;
static _Alignas(16) char aligned[3];

static int misalignment(const void *address, unsigned unit) { return OPAQUE(uintptr_t, (uintptr_t)address) % unit; }

int main(void) {
  char small = odd;
  long long large = 0;
  CHECK(misalignment(aligned, 16) == 0);
  CHECK(misalignment(&small, 1) == 0 && misalignment(&large, _Alignof(struct { long long x; })) == 0);

  struct __attribute__((packed)) {
    char tag;
    long value;
    short tail;
  } record = {1, -2, 3}, *pointer = OPAQUE(void *, &record);
  CHECK(sizeof record == 1 + sizeof(long) + sizeof(short));
  pointer->value *= 1000;
  CHECK(record.tag == 1 && record.value == -2000 && record.tail == 3);
  return 0;
}
