#include "check.h"

// Code hides values from the optimiser this way on any machine.
int main(void) {
    int small = 3, copy;
    long long wide = 1LL << 40;
    __asm__ volatile("" ::: "memory");
    __asm__("" : "+r"(small), "=r"(copy) : "1"(small + 1));
    __asm__("" : "+m"(wide));
    CHECK(small == 3 && copy == 4 && wide >> 39 == 2);
    return 0;
}
