/* Seeded inputs, and a digest for results too many to print. */
#include <stddef.h>

static unsigned long long state = 88172645463325252ULL;

static unsigned long long next_bits(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static int below(int limit) { return (next_bits() >> 33) % limit; }

static unsigned digest;

static void mix(const void *data, size_t size) {
    for (const unsigned char *next = data; size--;) digest = digest * 16777619 ^ *next++;
}

static void mix_int(long long value) { mix(&value, sizeof value); }

#ifndef ROUNDS
#define ROUNDS 3000
#endif
