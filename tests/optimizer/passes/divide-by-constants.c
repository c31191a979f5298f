int f(int n) { return n / 7 + (unsigned)n % 10; }
