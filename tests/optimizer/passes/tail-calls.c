__attribute__((noinline)) int next(int n) { return n + 1; }
int f(int n) { return next(2 * n); }
