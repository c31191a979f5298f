/* Stops in `stop` with a frame of every kind on the stack: recursive, inlined, and with variables in blocks. */
typedef struct node { const struct node *next; short grid[2][3]; unsigned low : 3, high : 9; } node;
enum sign { MINUS = -1, PLUS = 300 };
node root = {&root};
enum sign sign = MINUS;
volatile int sink = 5;

__attribute__((noinline)) void stop(int code) { sink = code; }

static inline __attribute__((always_inline)) int helper(int doubled) {
  const int limit = -77;
  stop(doubled + limit);
  return doubled + sink;
}

__attribute__((noinline)) int descend(int depth, long total, ...) {
  int square = depth * sink;
  if (depth > 0) {
    int result = descend(depth - 1, total + square);
    sink = result;
    return sink + square + depth;
  } else {
    int other = total * 2;
    return helper(other) + total;
  }
}

void _start(void) {
  for (int round = 0; round < sink; round++) sink = descend(sink - 3, 100 + sink);
}
