static int square(int n) { return n * n; }
int f(int n) { return square(n) + square(3); }
