extern int shared[];

int from_library(int selector) {
  switch (selector) {
    case 0: return shared[3] * 3;
    case 1: return shared[4] + 9;
    case 2: return shared[1] + shared[99] + 7;
    case 3: return shared[5] ^ 4;
    case 4: return shared[6] - 1;
    default: return 0;
  }
}
