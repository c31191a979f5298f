/* Threads that contend for the heap, a stream and each kind of lock, and the ways in which a thread can end. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>

enum { THREADS = 4, ROUNDS = 20000 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t table_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_barrier_t barrier;
static pthread_key_t key;
static sem_t ready;
static FILE *log_file;
static long guarded, turn, pair[2], started;
static _Atomic long faults, destroyed, serial;
static _Thread_local long own = 7;

static void start(void) { started++; }
static void destroy(void *value) { destroyed += (long)value; }

static void *work(void *argument) {
    long number = (long)argument;
    char *blocks[16] = {0};
    pthread_once(&once, start);
    pthread_setspecific(key, (void *)(number + 1));
    serial += pthread_barrier_wait(&barrier) != 0;
    for (int round = 0; round < ROUNDS; round++) {
        char **block = &blocks[round % 16];
        faults += *block && **block != number;
        if (round % 3) free(*block), *block = NULL;
        memset(*block = realloc(*block, 1 + round % 3000), number, 1 + round % 3000);
        fprintf(log_file, "%ld %s %ld\n", number, "whole line", number);
        close(-1), errno = 100 + number;
        pthread_mutex_lock(&mutex), guarded++, pthread_mutex_unlock(&mutex);
        if (round % 4) pthread_rwlock_rdlock(&table_lock), faults += pair[0] != pair[1];
        else pthread_rwlock_wrlock(&table_lock), pair[0]++, pair[1]++;
        pthread_rwlock_unlock(&table_lock);
        faults += errno != 100 + number;
        own++;
    }
    pthread_mutex_lock(&mutex);
    while (turn != number) pthread_cond_wait(&changed, &mutex);
    printf("turn %ld: %ld\n", turn++, own);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
    return argument;
}

static void contention(void) {
    pthread_t threads[THREADS];
    long first, second, lines = 0;
    log_file = fopen("log", "w+");
    pthread_barrier_init(&barrier, NULL, THREADS);
    pthread_key_create(&key, destroy);
    for (long number = 0; number < THREADS; number++) pthread_create(&threads[number], NULL, work, (void *)number);
    for (long number = 0; number < THREADS; number++) pthread_join(threads[number], (void **)&first), faults += first != number;
    rewind(log_file);
    while (fscanf(log_file, "%ld whole line %ld", &first, &second) == 2) lines += first == second;
    printf("%ld %ld %ld %ld %ld %ld %ld %ld\n", guarded, pair[0], lines, started, serial + 0, destroyed + 0, faults + 0, own);
}

static void unlock(void *unused) { printf("cleaned %d\n", pthread_mutex_unlock(&mutex)); }

static void *block(void *descriptor) {
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(unlock, NULL);
    sem_post(&ready);
    for (;;) descriptor ? (void)read(*(int *)descriptor, &(char){0}, 1) : (void)pthread_cond_wait(&changed, &mutex);
    pthread_cleanup_pop(0);
    return NULL;
}

static void *announce(void *unused) { return sem_post(&ready), NULL; }
static int doubled(void *number) { thrd_exit(2 * *(int *)number); }
static void in_child(void) { started = 5; }

static void endings(void) {
    pthread_t thread;
    void *result;
    int ends[2], status;
    pipe(ends);
    sem_init(&ready, 0, 0);
    for (int reads = 0; reads < 2; reads++) {
        pthread_create(&thread, NULL, block, reads ? ends : NULL);
        sem_wait(&ready);
        usleep(10000);
        pthread_cancel(thread);
        pthread_join(thread, &result);
        printf("cancelled %d\n", result == PTHREAD_CANCELED);
    }
    /* On x86-32 these stacks would not all fit, unless each was freed. */
    for (int count = 0; count < 600; count++) {
        faults += pthread_create(&thread, NULL, announce, NULL) || pthread_detach(thread) || sem_wait(&ready);
    }
    thrd_create(&thread, doubled, &(int){21});
    thrd_join(thread, &status);
    pthread_mutex_lock(&mutex);
    printf("%ld %d %d\n", faults + 0, status, pthread_cond_timedwait(&changed, &mutex, &(struct timespec){1}));
    pthread_atfork(NULL, NULL, in_child);
    if (!fork()) _exit(started);
    wait(&status);
    printf("%d\n", WEXITSTATUS(status));
}

static void atomics(void) {
    int array[4], expected = 5;
    int *_Atomic pointer = array;
    atomic_int number = 4;
    _Atomic double real;
    atomic_flag flag = ATOMIC_FLAG_INIT;
    atomic_init(&real, 1.5);
    atomic_fetch_add(&pointer, 2);
    atomic_fetch_or_explicit(&number, 2, memory_order_relaxed);
    int first = atomic_compare_exchange_strong(&number, &expected, 9), second = atomic_compare_exchange_strong(&number, &expected, 9);
    printf("%d %d %d %d ", (int)(atomic_load(&pointer) - array), first, second, atomic_fetch_sub(&number, 1));
    printf("%g %d ", atomic_exchange(&real, 2), atomic_flag_test_and_set(&flag));
    printf("%d %d\n", atomic_flag_test_and_set(&flag), atomic_is_lock_free(&number));
}

int main(void) {
    atomics();
    contention();
    endings();
    pthread_exit(NULL);
}
