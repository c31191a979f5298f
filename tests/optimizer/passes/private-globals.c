static int never_written = 5, never_read;
int f(int n) { never_read = n; return never_written; }
