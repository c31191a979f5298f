int table[16] = {3, 1, 4};
int f(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += table[i]; return sum; }
