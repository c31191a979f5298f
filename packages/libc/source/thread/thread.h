/* What the portable code for threads asks of each system. A system without threads has just the first one. */
#ifndef THREAD_H
#define THREAD_H

#include <limits.h>
#include <pthread.h>

/* The robust mutexes that a thread holds. The first three fields are what Linux reads when the thread dies. */
struct robust_list {
    /* A ring through the mutexes' `__next_robust` fields. */
    void *volatile first;
    long offset_of_state;
    /* One that is just being locked or unlocked. */
    void *volatile changing;
    /* The number of the thread for which the system knows this list. `fork` changes the thread's number. */
    int registered_for;
};

struct thread {
    /* The value of the thread pointer. On x86 that is this record's address, and the ABI fixes the words that follow. */
    void *pointer;
    unsigned long reserved[15];

    /* The kernel's number for the thread, which it sets to zero when the thread has gone. */
    int id;
    enum { JOINABLE, DETACHED, ENDED } state;
    void *(*run)(void *), *argument, *result;
    /* The memory that holds the stack, the thread-local variables and this record. */
    char *mapping;
    size_t mapping_size;
    struct thread *next_ended;

    /* Null for the first thread, whose `errno` is a global. */
    int *errno_location, own_errno;
    volatile int is_cancelled, cancel_state, cancel_type, is_at_cancellation_point;
    struct __cleanup *cleanups;
    /* Null for the global one. */
    locale_t locale;
    struct robust_list robust;
    /* A value counts only if it was set in the present life of its key. */
    struct { void *value; unsigned life; } specifics[PTHREAD_KEYS_MAX];
};

struct thread *__current_thread(void);

/*
 * Sleeps while `*word` equals `value`, until another thread wakes it or the deadline passes, if there is one. Returns
 * 0, EINTR, ETIMEDOUT or, for a malformed deadline, EINVAL. It may also return 0 for no reason.
 */
int __wait_on(int *word, int value, clockid_t clock, const struct timespec *deadline);
void __wake(int *word, int count);

/* Ends the thread, once its handlers and destructors have run. */
_Noreturn void __end_thread(struct thread *thread);

void __register_robust_list(struct robust_list *list);

/* This bit of a mutex's kind is glibc's. */
enum { MUTEX_IS_ROBUST = 16 };

int __lock_robust(pthread_mutex_t *mutex, int waits, const struct timespec *deadline);
void __unlock_robust(pthread_mutex_t *mutex);

/* The thread that holds a robust mutex, or 0. */
static inline int robust_owner(int state) { return state & 0x3fffffff; }

/* A lock in one word. The first returns 0, or an error of `__wait_on`. */
int __lock_word(int *word, const struct timespec *deadline);
void __unlock_word(int *word);

/* Every atomic operation here is sequentially consistent. */
static inline int load(int *word) { return __atomic_load_n(word, __ATOMIC_SEQ_CST); }
static inline int exchange(int *word, int value) { return __atomic_exchange_n(word, value, __ATOMIC_SEQ_CST); }
static inline int add(int *word, int amount) { return __atomic_add_fetch(word, amount, __ATOMIC_SEQ_CST); }

static inline int replace(int *word, int expected, int value) {
    return __atomic_compare_exchange_n(word, &expected, value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

#endif
