/* Exits with 0 if no thread's update is lost and each thread has its own `mine`. */
#include <pthread.h>

enum { THREADS = 3, ROUNDS = 200000, TOTAL = THREADS * ROUNDS };
_Atomic long long wide;
_Atomic double real;
_Atomic unsigned char narrow;
char row[TOTAL], *cursor = row, *_Atomic other = row, lock;
int added, swapped, guarded;
_Thread_local int mine = 5;

static void *work(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        wide += 1LL << 20, real += 0.5, narrow++, other++, mine++;
        __atomic_add_fetch(&cursor, 1, __ATOMIC_RELAXED);
        __sync_fetch_and_sub(&added, 1);
        int seen = 0;
        while (!__atomic_compare_exchange_n(&swapped, &seen, seen + 1, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {}
        if (round % 100) continue;
        while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {}
        guarded += 100;
        __atomic_clear(&lock, __ATOMIC_RELEASE);
    }
    return mine == ROUNDS + 5 ? 0 : row;
}

int main(void) {
    pthread_t threads[THREADS];
    void *failure = 0;
    for (int index = 0; index < THREADS; index++) pthread_create(&threads[index], 0, work, 0);
    for (int index = 0; index < THREADS && !failure; index++) pthread_join(threads[index], &failure);
    __atomic_signal_fence(__ATOMIC_SEQ_CST), __sync_synchronize();
    return failure || mine != 5 || wide != (long long)TOTAL << 20 || real != TOTAL / 2 || narrow != TOTAL % 256 ||
           cursor != row + TOTAL || other != cursor || added != -TOTAL || swapped != TOTAL || guarded != TOTAL ||
           __atomic_nand_fetch(&guarded, 0, __ATOMIC_SEQ_CST) != -1;
}
