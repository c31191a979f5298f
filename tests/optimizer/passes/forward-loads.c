int first, second;
int f(int n) { first = n; second = 1; return first + second; }
