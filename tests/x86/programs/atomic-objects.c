/* Atomic structs and long doubles, which several threads change at once, and an aligned function. */
#include <pthread.h>
#include <stdio.h>

struct small { short a, b; };
struct large { long a, b, c; };
static _Atomic struct small small;
static _Atomic struct large large, copy;
static _Atomic long double total;
enum { THREADS = 3, STEPS = 5000 };

__attribute__((aligned(256))) static void *work(void *inconsistent) {
    for (int step = 0; step < STEPS; step++) {
        struct small old = small, new;
        do new = (struct small){old.a + 1, old.b - 1};
        while (!__atomic_compare_exchange(&small, &old, &new, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
        struct large before, after;
        __atomic_load(&large, &before, __ATOMIC_SEQ_CST);
        do after = (struct large){before.a + 1, before.b + 2, before.c + 3};
        while (!__atomic_compare_exchange(&large, &before, &after, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
        copy = after;
        __atomic_exchange(&copy, &before, &before, __ATOMIC_SEQ_CST);
        after = copy;
        *(int *)inconsistent += after.c != 3 * after.a || before.b != 2 * before.a;
        total += 0.5L;
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    int inconsistent[THREADS] = {0};
    for (int index = 0; index < THREADS; index++) pthread_create(&threads[index], NULL, work, &inconsistent[index]);
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], NULL);
    struct small few = small;
    struct large many = large;
    printf("%d %d %ld %Lg %d %d", few.a, few.b, many.c, (long double)total, inconsistent[0] + inconsistent[1] + inconsistent[2],
           (int)((unsigned long)work % 256));
}
