int f(int n) { return n > 4 ? n - 4 : n + 9; }
