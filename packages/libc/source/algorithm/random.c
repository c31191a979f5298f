/* The generators give the same numbers as glibc's, so that a program prints the same with either library. */
#include "../process/lock.h"
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

static struct lock lock;

/*
 * Each term is the sum of two earlier ones, a short and a long lag back. `initstate` picks the lags by the room that
 * it is given. With room for only one term, the generator is the C standard's sample instead.
 */
static const struct lags { unsigned char shorter, longer; } all_lags[] = {{0, 1}, {3, 7}, {1, 15}, {3, 31}, {1, 63}};

enum { KINDS = 5, USUAL_KIND = 3 };

/* A state is a word for its kind and position, and then the terms. */
static uint32_t usual_state[32], *state;
static int kind, recent;

static uint32_t next_term(void) {
    uint32_t *terms = state + 1;
    if (kind == 0) return (*terms = (*terms * 1103515245 + 12345) & INT32_MAX) << 1;
    int count = all_lags[kind].longer, oldest = recent + all_lags[kind].shorter;
    uint32_t term = terms[oldest < count ? oldest : oldest - count] += terms[recent];
    if (++recent == count) recent = 0;
    return term;
}

/* The first terms are seed * 16807^n modulo 2^31 - 1, by Schrage's method, which stays within 32 bits. */
static void seed_terms(uint32_t seed) {
    VOID_UNDER_LOCK(&lock, seed_terms(seed));
    if (!state) state = usual_state, kind = USUAL_KIND;
    int32_t term = seed ? seed : 1;
    for (int index = 1; index <= all_lags[kind].longer; index++) {
        state[index] = term;
        term = 16807 * (term % 127773) - 2836 * (term / 127773);
        if (term < 0) term += INT32_MAX;
    }
    recent = 0;
    for (int round = 0; kind && round < 10 * all_lags[kind].longer; round++) next_term();
}

static long next_number(void) {
    UNDER_LOCK(&lock, next_number());
    if (!state) seed_terms(1);
    return next_term() >> 1;
}

/* Makes `array` the state, and returns the earlier one, complete with its first word. */
static char *switch_state(char *array) {
    if (!state) seed_terms(1);
    uint32_t *previous = state;
    *previous = recent * KINDS + kind;
    state = (uint32_t *)array;
    return (char *)previous;
}

char *setstate(char *array) {
    UNDER_LOCK(&lock, setstate(array));
    char *previous = switch_state(array);
    kind = *state % KINDS;
    recent = *state / KINDS % all_lags[kind].longer;
    return previous;
}

char *initstate(unsigned seed, char *array, size_t size) {
    UNDER_LOCK(&lock, initstate(seed, array, size));
    if (size < 2 * sizeof *state) return errno = EINVAL, NULL;
    char *previous = switch_state(array);
    for (kind = KINDS - 1; size / sizeof *state <= all_lags[kind].longer;) kind--;
    seed_terms(seed);
    *state = kind;
    return previous;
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
