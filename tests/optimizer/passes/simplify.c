int f(int n) { return (n * 8 + 0) - (n ^ n) + (n + 1) * (n + 1); }
