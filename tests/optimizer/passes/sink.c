volatile int cell;
int f(int n) { int rare = n * n + 5; if (n == 7) cell = rare; return cell; }
