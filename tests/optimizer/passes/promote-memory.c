int total;
int f(int n) { for (int i = 0; i < n; i++) total += i; return total; }
