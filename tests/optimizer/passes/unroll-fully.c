int f(int n) { for (int i = 0; i < 3; i++) n = n * n + i; return n; }
