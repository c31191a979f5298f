int f(int n) { int twice = n + n; if (n > 3) twice++; return twice; }
