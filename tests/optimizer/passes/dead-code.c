int f(int n) { int unused = 1; for (int i = 0; i < n; i++) unused *= 3; return n; }
