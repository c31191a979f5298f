unsigned long strlen(const char *);
static int length(const char *text) { return strlen(text); }
int f(int n) { return length("four") + n; }
