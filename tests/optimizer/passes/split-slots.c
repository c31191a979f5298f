struct pair { int x, y; };
int f(int n) { struct pair a = {n, 2}, b = a; return b.x * b.y; }
