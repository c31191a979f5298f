int f(int n) { if (n) goto a; else goto b; a: goto b; b: return n; }
