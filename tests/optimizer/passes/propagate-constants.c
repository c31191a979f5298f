int f(int n) { int one = 1; while (n-- > 0) if (one != 1) one = 2; return one; }
