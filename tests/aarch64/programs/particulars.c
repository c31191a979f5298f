/* What is particular to AArch64. gcc's build prints particulars.out too. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

#define APART __attribute__((noinline))

static volatile int one = 1;

static void types(void) {
    struct padded { char c; int : 0; };
    printf("%d %d %zu %zu %zu\n", (char)-one, WCHAR_MIN == 0, sizeof(va_list), _Alignof(struct padded), sizeof(long double));
    printf("%zu %zu %zu %zu %zu %o\n", sizeof(struct stat), sizeof(jmp_buf), sizeof(pthread_mutex_t), sizeof(pthread_attr_t),
           offsetof(ucontext_t, uc_mcontext.pc), O_DIRECTORY);
}

static void quads(void) {
    long double third = one / 3.0L;
    printf("%.36Lg %La %Lg %Lg %f\n", third, third, LDBL_MAX * one, LDBL_TRUE_MIN * one, copysign(NAN, -one));
    printf("%d %.32Lg %.32Lg %.32Lg\n", strtold("0.1", NULL) == 0.1L, sqrtl(2 * one), expl(one), sinl(1e22L * one));
    printf("%a %a %ld %Lg\n", (double)third, (float)third, (long)(third * 1e18L), (long double)((__int128)one << 100));
}

/* A `va_list` is passed by value, so the callee does not move the caller's. */
static APART int next(va_list list) { return va_arg(list, int); }

struct floats { float x, y, z; };
struct big { long words[40]; };

static APART void variadic(int count, ...) {
    va_list list;
    va_start(list, count);
    int first = next(list);
    printf("%d", first + va_arg(list, int));
    while (count--) {
        struct floats floats = va_arg(list, struct floats);
        __int128 wide = va_arg(list, __int128);
        printf(" %g %d", floats.x + floats.z, (int)(wide >> 64));
    }
    printf(" %ld\n", va_arg(list, struct big).words[39]);
    va_end(list);
}

static APART int big_frame(int index) {
    volatile char bytes[100000];
    volatile int near = index;
    _Alignas(256) volatile double aligned[600];
    char sized[index];
    bytes[0] = bytes[99999] = 2, aligned[599] = 3, sized[index - 1] = 4;
    printf("%d %d %d %d %d %d %d %d %d ", 1, 2, 3, 4, 5, 6, 7, 8, (int)((size_t)aligned % 256));
    return bytes[0] + bytes[99999] + near + aligned[599] + sized[index - 1];
}

/* A test of one bit reaches only 32 KiB. */
#define TEN(x) x x x x x x x x x x
static APART int far_branch(int flags) {
    if (flags & 4) __asm__ volatile(TEN(TEN(TEN(TEN("add %w0, %w0, 1;")))) : "+r"(flags));
    return flags;
}

typedef int lanes __attribute__((vector_size(16)));

/* Calls preserve only half of v8 to v15. */
static APART void spoil(void) {
    __asm__ volatile("movi v8.16b, 0; movi v9.16b, 0; movi v15.16b, 0" : : : "v8", "v9", "v15");
}

static void across_calls(void) {
    void (*volatile call)(void) = spoil;
    lanes vector = (lanes){1, 2, 3, 4} * one;
    long double quad = one + 0.5L;
    double real = one + 0.25;
    call();
    printf("%d %Lg %g\n", vector[3 * one], quad, real);
}

static void assembly(void) {
    long sum, word = 5;
    int status, is_less;
    double root;
    register long fixed __asm__("x11") = 7;
    __asm__("add %0, %1, %2; add %0, %0, x11" : "=&r"(sum) : "r"(word), "I"(100), "r"(fixed));
    __asm__("fsqrt %d0, %d1" : "=w"(root) : "w"(16.0 * one));
    __asm__("cmp %w1, %w2" : "=@cclt"(is_less) : "rZ"(0), "r"(one));
    __asm__ volatile("1: ldxr x9, %1; add x9, x9, 1; stxr %w0, x9, %1; cbnz %w0, 1b" : "=&r"(status), "+Q"(word) : : "x9");
    printf("%ld %g %d %ld\n", sum, root, is_less, word);
}

/* Moves go through x16 and x17, as the far address here does. */
static APART long scratch_variables(int length) {
    volatile char bytes[70000], sized[length];
    bytes[0] = sized[0] = 1;
    register long first __asm__("x17") = length, second __asm__("x16") = 4;
    register volatile char *far __asm__("x1") = &bytes[5000];
    __asm__("add x17, x17, %1; add %1, x16, 1" : "+r"(first), "+r"(second) : "r"(far));
    return 100 * first + second;
}

static _Thread_local _Alignas(64) int own = 40;
static atomic_long total;
static atomic_uchar narrow;

static void *count(void *argument) {
    for (int round = 0; round < 1000; round++) {
        unsigned char seen = narrow;
        while (!atomic_compare_exchange_weak(&narrow, &seen, seen + 1)) continue;
        total += 2, own++;
    }
    return (void *)(own + (size_t)&own % 64);
}

static void threads(void) {
    pthread_t other;
    void *result;
    pthread_create(&other, NULL, count, NULL);
    count(NULL);
    pthread_join(other, &result);
    printf("%ld %d %d %ld\n", (long)total, narrow, own, (long)result);
}

static sigjmp_buf buffer;
static void on_signal(int number) { siglongjmp(buffer, number); }

static void signals_and_modes(void) {
    signal(SIGUSR1, on_signal);
    int number = sigsetjmp(buffer, 1);
    if (!number) raise(SIGUSR1);
    volatile double three = 3, up, down;
    fesetround(FE_UPWARD), up = one / three;
    fesetround(FE_DOWNWARD), down = one / three;
    fesetround(FE_TONEAREST);
    printf("%d %a %d\n", number, up - down, fetestexcept(FE_INEXACT) != 0);
}

static void whole_quads(void) {
    int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    volatile long double low = 2.25L, high = 2.75L;
    for (int index = 0; index < 4; index++) {
        fesetround(modes[index]), feclearexcept(FE_INEXACT);
        long double whole = rintl(low);
        int is_inexact = fetestexcept(FE_INEXACT) != 0;
        printf("%Lg %d %Lg %ld %lld\n", whole, is_inexact, nearbyintl(-low), lrintl(high), llrintl(-high));
    }
}

int main(void) {
    struct floats floats = {1, 2, 3};
    __int128 wide = (__int128)one << 66;
    types();
    quads();
    variadic(4, 9, floats, wide, floats, wide, floats, wide, floats, wide, (struct big){.words[39] = 39});
    printf("%d\n", big_frame(7 * one));
    printf("%d %d\n", far_branch(one), far_branch(4 * one));
    across_calls();
    assembly();
    printf("%ld\n", scratch_variables(3 * one));
    threads();
    signals_and_modes();
    whole_quads();
}
