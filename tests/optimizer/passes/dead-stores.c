int cell;
int f(int n) { cell = 1; cell = n; return n; }
