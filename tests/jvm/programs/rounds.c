/* Unrolled rounds, as a hash has: far more code without a branch than HotSpot compiles in one method. */
#include <stdio.h>

#define MIX(a, b, c, n) (a += b + key[(n) % 16], c = ((c ^ a) >> ((n) % 31 + 1) | (c ^ a) << (63 - (n) % 31)), b -= c)
#define MIX_4(n) MIX(p, q, r, n), MIX(s, t, u, n + 1), MIX(q, t, p, n + 2), MIX(r, u, s, n + 3)
#define MIX_16(n) MIX_4(n), MIX_4(n + 4), MIX_4(n + 8), MIX_4(n + 12), key[(n) % 13] ^= u
#define MIX_64(n) MIX_16(n), MIX_16(n + 17), MIX_16(n + 34), MIX_16(n + 51)
#define MIX_256(n) MIX_64(n), MIX_64(n + 67), MIX_64(n + 134), MIX_64(n + 201)

__attribute__((noinline)) unsigned long long rounds(unsigned long long *key, int count) {
    unsigned long long p = 1, q = 2, r = 3, s = 4, t = 5, u = count;
    MIX_256(0);
    for (int i = 0; i < count; i++) MIX_256(5), MIX_64(9);
    if (count & 1) MIX_64(3);
    return p ^ q ^ r ^ s ^ t ^ u;
}

int main(void) {
    unsigned long long key[16] = {7};
    for (int count = 0; count < 4; count++) printf("%llx\n", rounds(key, count));
}
