static int only_inlined(int n) { return n + 1; }
int f(int n) { return only_inlined(n); }
