#include <string.h>

void greet(const char *name) {
    char copy[8];
    strcpy(copy, name);
}

int main(void) {
    greet("Wolfeschlegelsteinhausen");
    return 0;
}
