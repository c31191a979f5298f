/* The generators give the same numbers as glibc's, so that a program prints the same with either library. */
#include <stdint.h>
#include <stdlib.h>

/* Each term is the sum of those 3 and 31 places back. */
enum { SHORT_LAG = 3, LONG_LAG = 31, WARM_UP = 10 * LONG_LAG };

static uint32_t terms[LONG_LAG];
static int recent, oldest;

static uint32_t next_term(void) {
    uint32_t term = terms[oldest] += terms[recent];
    if (++recent == LONG_LAG) recent = 0;
    if (++oldest == LONG_LAG) oldest = 0;
    return term;
}

/* The first terms are seed * 16807^n modulo 2^31 - 1, by Schrage's method, which stays within 32 bits. */
static void seed_terms(uint32_t seed) {
    int32_t term = seed ? seed : 1;
    for (int index = 0; index < LONG_LAG; index++) {
        terms[index] = term;
        term = 16807 * (term % 127773) - 2836 * (term / 127773);
        if (term < 0) term += INT32_MAX;
    }
    recent = 0;
    oldest = SHORT_LAG;
    for (int round = 0; round < WARM_UP; round++) next_term();
}

static inline long next_number(void) {
    if (recent == oldest) seed_terms(1);
    return next_term() >> 1;
}

void srand(unsigned seed) { seed_terms(seed); }
void srandom(unsigned seed) { seed_terms(seed); }
int rand(void) { return next_number() & RAND_MAX; }
long random(void) { return next_number(); }

/* Three steps of the C standard's sample generator give 11, 10 and 10 bits. */
int rand_r(unsigned *seed) {
    uint32_t state = *seed, number = 0;
    for (int step = 0; step < 3; step++) {
        state = state * 1103515245 + 12345;
        number = number << 10 ^ (state >> 16) % (step ? 1024 : 2048);
    }
    *seed = state;
    return number & RAND_MAX;
}

/* POSIX fixes this generator's constants. */
static unsigned short state48[3];

static uint64_t next48(unsigned short words[3]) {
    uint64_t state = ((uint64_t)words[2] << 32 | (uint32_t)words[1] << 16 | words[0]) * 0x5deece66d + 11;
    for (int index = 0; index < 3; index++) words[index] = state >> 16 * index;
    return state & 0xffffffffffff;
}

double erand48(unsigned short state[3]) { return next48(state) * 0x1p-48; }
long nrand48(unsigned short state[3]) { return next48(state) >> 17; }
long jrand48(unsigned short state[3]) { return (int32_t)(next48(state) >> 16); }
double drand48(void) { return erand48(state48); }
long lrand48(void) { return nrand48(state48); }
long mrand48(void) { return jrand48(state48); }

unsigned short *seed48(unsigned short seed[3]) {
    static unsigned short previous[3];
    for (int index = 0; index < 3; index++) {
        unsigned short word = seed[index];
        previous[index] = state48[index];
        state48[index] = word;
    }
    return previous;
}

void srand48(long seed) { seed48((unsigned short[]){0x330e, seed, seed >> 16}); }
