#include "check.h"

// Each operation gives the old content and leaves the new one, and touches neither neighbour.
#define CHECK_ATOMICS(name, type)                                                                                      \
  static int name(void) {                                                                                              \
    static type cells[3] = {-1, 12, -1};                                                                               \
    type *cell = &cells[1], expected = 5;                                                                              \
    CHECK(__atomic_fetch_add(cell, -13, __ATOMIC_RELAXED) == 12 && *cell == (type)-1);                                 \
    CHECK(__atomic_fetch_sub(cell, -13, __ATOMIC_ACQUIRE) == (type)-1 && *cell == 12);                                 \
    CHECK(__atomic_fetch_and(cell, 10, __ATOMIC_RELEASE) == 12 && *cell == 8);                                         \
    CHECK(__atomic_fetch_or(cell, 3, __ATOMIC_ACQ_REL) == 8 && *cell == 11);                                           \
    CHECK(__atomic_fetch_xor(cell, 6, __ATOMIC_SEQ_CST) == 11 && *cell == 13);                                         \
    CHECK(__atomic_fetch_nand(cell, 7, __ATOMIC_SEQ_CST) == 13 && *cell == (type)~5);                                  \
    CHECK(__atomic_exchange_n(cell, 9, __ATOMIC_SEQ_CST) == (type)~5);                                                 \
    CHECK(!__atomic_compare_exchange_n(cell, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && expected == 9);   \
    CHECK(__atomic_compare_exchange_n(cell, &expected, 2, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && *cell == 2);       \
    __atomic_store_n(cell, 100, __ATOMIC_SEQ_CST);                                                                     \
    __atomic_thread_fence(__ATOMIC_SEQ_CST);                                                                           \
    CHECK(__atomic_load_n(cell, __ATOMIC_ACQUIRE) == 100 && cells[0] == (type)-1 && cells[2] == (type)-1);             \
    return 0;                                                                                                          \
  }

CHECK_ATOMICS(bytes, unsigned char)
CHECK_ATOMICS(shorts, short)
CHECK_ATOMICS(ints, int)
CHECK_ATOMICS(long_longs, long long)

int main(void) {
  int (*const checks[])(void) = {bytes, shorts, ints, long_longs};
  for (unsigned index = 0; index < COUNT(checks); index++) {
    int line = checks[index]();
    if (line) return line;
  }
  int one, other, *pointer = &one;
  CHECK(__atomic_exchange_n(&pointer, &other, __ATOMIC_SEQ_CST) == &one && pointer == &other);
  return 0;
}
