/* Functions for the host to call and hook. */
#include <stdio.h>
#include <string.h>

#define KEPT __attribute__((noipa))
#ifdef __x86_64__
#define OTHER __attribute__((ms_abi))
#else
#define OTHER __attribute__((fastcall))
#endif

int total = 5, table[4];

KEPT double mix(char a, float b, long long c, double d, int e, int f, int g, int h, int i) { return d + a + b + c + e + f + g + h + i; }
KEPT OTHER long long other(int a, double b, int c, int d, int e) { return (a + b + c + d + e) * 0x100000000; }
KEPT const char *last_word(const char *text) { return strrchr(text, ' ') + 1; }
KEPT void twice(short *values, int count) { while (count--) values[count] *= 2; }
KEPT double price(int item) { return item; }
KEPT int peek(int *place) { return *place; }

KEPT int work(int turns) {
    double sum = 0;
    for (int i = 0; i < turns; i++) {
        if (i % 1000 == 999) table[1] += i;
        table[3]++;
        sum += i % 10000 ? 0 : price(i) + other(0, 0, 0, 0, 0);
    }
    return sum;
}

int main(void) { return total; }
