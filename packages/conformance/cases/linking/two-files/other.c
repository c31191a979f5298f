int counter = 1;
int table[] = {1, 4, 9};

static int own(void) { return 10; }

int advance(void) { return counter += own(); }

int (*advancer(void))(void) { return advance; }

__attribute__((weak)) int chosen(void) { return 1; }

int ask(void) { return chosen(); }
