volatile int cell;
int f(int n) { if (n >= 2 && n <= 8) cell = 1; return cell; }
