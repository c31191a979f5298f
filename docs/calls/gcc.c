#include <stdio.h>

struct point {
    long x;
    double y;
};

double measure(struct point where, const char *label) {
    int squares[3] = {1, 4, 9};
    puts(label);
    return where.x * where.y + squares[2];
}

int main(void) {
    struct point corner = {3, 0.5};
    return measure(corner, "corner") < 0;
}
