/* Wide accesses at odd addresses and at the ends of memory. With an argument, one of them lies partly outside it. */
#include <stdio.h>
#include <stdlib.h>

#define AT(type, address) (*(volatile __attribute__((aligned(1))) type *)(address))

int main(int count, char **words) {
    static unsigned char bytes[32];
    AT(short, bytes + 1) = -2;
    AT(int, bytes + 3) = 0x01020304;
    AT(long long, bytes + 7) = 0x05060708090a0b0cll;
    AT(float, bytes + 15) = 1.5f;
    AT(double, bytes + 19) = -0.0;
    for (int i = 0; i < 27; i++) printf("%02x", AT(unsigned char, bytes + i));
    printf(" %d %x %llx %g %g\n", AT(short, bytes + 1), AT(int, bytes + 3), AT(long long, bytes + 7), AT(float, bytes + 15),
           AT(double, bytes + 19));
    fflush(stdout);
    if (count > 1) AT(long long, (char *)0 + atoi(words[1])) = 1;
}
