int f(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i ^ n * n; return sum; }
