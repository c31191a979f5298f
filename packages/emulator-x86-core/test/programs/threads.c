/* Threads, with locks, conditions, thread-local variables, signals and cancellation. */
#include "show.h"
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { WORKERS = 4, TURNS = 300 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, robust;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static _Thread_local int own = 5;
static atomic_int flag, handled_by;
static long turn;
static int ends[2];

/* The workers pass a turn round. */
static void *work(void *number) {
    own += (long)number;
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < TURNS; i++) {
        pthread_mutex_lock(&lock);
        while (turn % WORKERS != (long)number) pthread_cond_wait(&changed, &lock);
        turn++;
        free(malloc(i));
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&lock);
    }
    return (void *)(long)own;
}

static void *spin(void *unused) {
    for (flag = 1; flag != 2;) {}
    return 0;
}

static void note(int signal) { handled_by = own; }

static void *await_input(void *unused) {
    char byte;
    own = 77;
    while (read(ends[0], &byte, 1) != 1) {}
    return (void *)(long)byte;
}

static void *die_holding(void *unused) {
    pthread_mutex_lock(&robust);
    pthread_exit(0);
}

static pthread_t start(void *(*run)(void *), long argument) {
    pthread_t thread;
    pthread_create(&thread, 0, run, (void *)argument);
    return thread;
}

static long join(pthread_t thread) {
    void *result;
    return pthread_join(thread, &result) ? -2 : result == PTHREAD_CANCELED ? 999 : (long)result;
}

static void *outlive(void *main_thread) {
    SHOW(join((pthread_t)main_thread));
    return 0;
}

int main(void) {
    pthread_t workers[WORKERS], thread;
    pthread_barrier_init(&barrier, 0, WORKERS);
    for (int i = 0; i < WORKERS; i++) workers[i] = start(work, i);
    for (int i = 0; i < WORKERS; i++) SHOW(join(workers[i]));
    SHOW(turn + own);

    for (thread = start(spin, 0); flag != 1;) {}
    SHOW(flag = 2, join(thread));

    pipe(ends);
    signal(SIGUSR1, note);
    thread = start(await_input, 0);
    for (; handled_by != 77; usleep(1000)) pthread_kill(thread, SIGUSR1);
    SHOW(write(ends[1], "x", 1), join(thread));
    SHOW(pthread_cancel(thread = start(await_input, 0)), join(thread));

    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&robust, &attributes);
    SHOW(join(start(die_holding, 0)), pthread_mutex_lock(&robust) == EOWNERDEAD);

    sem_t never;
    sem_init(&never, 0, 0);
    SHOW(sem_timedwait(&never, &(struct timespec){time(0) - 1}));
    start(outlive, pthread_self());
    pthread_exit((void *)3);
}
