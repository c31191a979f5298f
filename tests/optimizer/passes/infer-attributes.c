__attribute__((noinline)) static void stop(void) { __builtin_trap(); }
int f(int n) { if (n < 0) { stop(); n *= n; } return n; }
