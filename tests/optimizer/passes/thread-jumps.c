volatile int cell;
int f(int n) { int seen = 0; if (n > 3) cell = 1, seen = 1; else cell = 5; if (seen) cell = 2; return cell; }
