// A case returns 0 from main, or the line of the check that failed. It may assume no width beyond C's minimums.

#define CHECK(condition)                                                                                               \
  do {                                                                                                                 \
    if (!(condition)) return __LINE__;                                                                                 \
  } while (0)

// A value that no optimiser can see.
#define OPAQUE(type, value) ((volatile __typeof__(type)){value})

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
