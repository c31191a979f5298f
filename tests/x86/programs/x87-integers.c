/* Hashes the results and status words of the x87 instructions behind 32-bit glibc's fmod, floor, lrint and pow. */
#include <stdio.h>

static unsigned long long state = 1, hash;

static unsigned long long random_bits(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

/* Integers of every length, halves, small fractions and both zeros. */
static long double number(void) {
    long double value = (long long)random_bits() >> random_bits() % 64;
    int kind = random_bits() % 8;
    if (kind == 0) value = (long long)random_bits() % 9;
    if (kind == 1) value *= 0;
    for (int halvings = random_bits() % (random_bits() % 3 ? 4 : 80); halvings--;) value /= 2;
    return value;
}

static void note(const void *result, int size, unsigned status) {
    for (int index = 0; index < size; index++) hash = hash * 31 + ((const unsigned char *)result)[index];
    hash = hash * 31 + status;
}

#define ROUNDING(instruction) "fldcw %[mode]; fnclex; " instruction "; fnstsw %%ax; fldcw %[usual]"
#define MODES [mode] "m"(mode), [usual] "m"(usual)
#define STORE(instruction, type)                                                                       \
    do {                                                                                               \
        type stored;                                                                                   \
        __asm__ volatile(ROUNDING(instruction " %0") : "=m"(stored), "=a"(status) : "t"(a), MODES : "st"); \
        note(&stored, sizeof stored, status & C1_AND_EXCEPTIONS);                                      \
    } while (0)

enum { C1_AND_EXCEPTIONS = 0x23f, CODES_AND_EXCEPTIONS = 0x473f };

int main(void) {
    for (int round = 1; round <= 20000; round++) {
        long double a = number(), b = number(), result;
        unsigned short status, usual = 0x37f, mode = usual | random_bits() % 4 << 10;
        __asm__ volatile("fnclex; 1: fprem; fnstsw %%ax; testb $4, %%ah; jnz 1b" : "=t"(result), "=a"(status) : "0"(a), "u"(b) : "cc");
        note(&result, 10, result == result && __builtin_fabsl(a) < 1e18 * __builtin_fabsl(b) ? status & CODES_AND_EXCEPTIONS : 0);
        __asm__ volatile(ROUNDING("frndint") : "=t"(result), "=a"(status) : "0"(a), MODES);
        note(&result, 10, status & C1_AND_EXCEPTIONS);
        __asm__ volatile("fnclex; fxam; fnstsw %%ax" : "=a"(status) : "t"(a));
        note(&a, 10, status & CODES_AND_EXCEPTIONS);
        STORE("fistps", short);
        STORE("fistpl", int);
        STORE("fistpll", long long);
        a *= 0x1p1000L;
        STORE("fstpl", double);
        a *= 0x1p-896L;
        STORE("fstps", float);
        if (round % 2000 == 0) printf("%llx\n", hash);
    }
}
