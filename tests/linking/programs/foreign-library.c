int table[2000] = {1, 2, 3, [1999] = 4};
__thread int counter = 5;
static volatile int calls;

int pick(int selector) {
  calls++;
  switch (selector) {
    case 0: return table[0];
    case 1: return table[1] * 2;
    case 2: return table[2] + calls;
    case 3: return table[700] - 1;
    case 4: return calls;
    default: return 7;
  }
}

int bump(void) { return counter += 2; }

__attribute__((aligned(64))) int aligned(void) { return calls + 3; }
