struct row { int key, rest[6]; } rows[16] = {{3}, {4}};
int f(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += rows[i].key; return sum; }
