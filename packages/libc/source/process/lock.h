/*
 * How the library guards its own state. Until a program starts a thread nothing is locked, and the code that locks is
 * referred to weakly, so that such a program does not even link it. On a system without threads all this is empty.
 */
#ifndef LOCK_H
#define LOCK_H

#ifdef __linux__
#define HAS_THREADS 1
#else
#define HAS_THREADS 0
#endif

/*
 * Where a host calls C, an exception such as a stack overflow may leave a function at any call, and the program goes on.
 * So the library changes its state in an order that keeps it usable, or else notes that it needs repair.
 */
#define MEETS_EXCEPTIONS (!HAS_THREADS)

/* Zero is unlocked. `depth` counts the holds beyond the first, which only `flockfile` makes. */
struct lock {
    int state, depth;
    struct thread *owner;
};

#if HAS_THREADS
extern int __is_threaded;

/* Returns 0, and does nothing, if this thread holds the lock already. */
__attribute__((weak)) int __take_lock(struct lock *lock);
__attribute__((weak)) void __release_lock(struct lock *lock);

/* Like `__take_lock`, but returns -1 rather than wait. */
__attribute__((weak)) int __try_lock(struct lock *lock);

/* While this is on, `pthread_cancel` ends the thread at once. */
__attribute__((weak)) void __allow_cancellation(int is_allowed);

/*
 * The first line of a function that needs a lock. `call` is that same function with the same arguments: if the lock is
 * needed and not yet held, the function takes it, calls itself, and returns the result.
 */
#define UNDER_LOCK(lock, call)                 \
    if (__is_threaded && __take_lock(lock)) {  \
        __auto_type locked_result = call;      \
        __release_lock(lock);                  \
        return locked_result;                  \
    }

#define VOID_UNDER_LOCK(lock, call) \
    if (__is_threaded && __take_lock(lock)) return call, __release_lock(lock)

/* Makes a call that may block into one of POSIX's cancellation points. */
#define CANCELLABLE(call)                              \
    ({                                                 \
        if (__is_threaded) __allow_cancellation(1);    \
        __auto_type cancellable_result = call;         \
        if (__is_threaded) __allow_cancellation(0);    \
        cancellable_result;                            \
    })
#else
#define __is_threaded 0
#define UNDER_LOCK(lock, call)
#define VOID_UNDER_LOCK(lock, call)
#define CANCELLABLE(call) (call)
#endif

/* `fork` takes these, so that the child finds the heap and the list of streams whole. */
extern struct lock __heap_lock, __open_streams_lock;

#endif
