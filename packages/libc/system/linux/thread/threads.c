/* Starting, ending and cancelling threads, and the locks that the library needs once there are several. */
#define _GNU_SOURCE
#include "../../../source/posix/signals.h"
#include "../../../source/stream/stream.h"
#include "../call.h"
#include "../process/thread-block.h"
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = __LARGEST_PAGE, CANCEL_SIGNAL = 32 };

struct thread *__current_thread(void) {
    if (__is_threaded) return thread_record();
    struct thread *first = __first_thread();
    if (!first->id) first->id = LINUX(set_tid_address, &first->id);
    return first;
}

static void become_threaded(void) {
    if (!__is_threaded) __current_thread(), __is_threaded = 1;
}

/* Futexes. They are never marked private, so the same code serves memory that processes share. */

enum { FUTEX_WAKE = 1, FUTEX_WAIT_BITSET = 9, FUTEX_CLOCK_REALTIME = 256, ANY_BITS = -1 };

int __wait_on(int *word, int value, clockid_t clock, const struct timespec *deadline) {
    if (deadline && deadline->tv_sec < 0) return ETIMEDOUT;
    int operation = FUTEX_WAIT_BITSET | (clock == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0);
    int result = LINUX(futex, word, operation, value, deadline, NULL, ANY_BITS);
    return result == -EAGAIN ? 0 : -result;
}

void __wake(int *word, int count) { LINUX(futex, word, FUTEX_WAKE, count); }
void __register_robust_list(struct robust_list *list) { LINUX(set_robust_list, list, 3 * sizeof(long)); }

/* The library's locks. Only a thread itself can make `owner` equal to it, so reading that needs no lock. */

static int is_held(struct lock *lock) { return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED) == __current_thread(); }
static void set_owner(struct lock *lock, struct thread *owner) { __atomic_store_n(&lock->owner, owner, __ATOMIC_RELAXED); }

int __take_lock(struct lock *lock) {
    if (is_held(lock)) return 0;
    __lock_word(&lock->state, NULL);
    set_owner(lock, __current_thread());
    return 1;
}

void __release_lock(struct lock *lock) {
    set_owner(lock, NULL);
    __unlock_word(&lock->state);
}

int __try_lock(struct lock *lock) {
    if (!replace(&lock->state, 0, 1)) return is_held(lock) ? 0 : -1;
    set_owner(lock, __current_thread());
    return 1;
}

/* Starting and ending */

static int running_count = 1;

/* A thread cannot unmap the stack that it runs on. A detached one waits here until a later thread does that for it. */
static struct thread *ended_threads;
static struct lock ended_lock;

static void free_thread(struct thread *thread) {
    if (thread->mapping) LINUX(munmap, thread->mapping, thread->mapping_size);
}

/* Frees the detached threads that have gone, and adds one, if any is given, that is about to. */
static void reap(struct thread *ending) {
    VOID_UNDER_LOCK(&ended_lock, reap(ending));
    for (struct thread **link = &ended_threads, *thread; (thread = *link);) {
        if (load(&thread->id)) link = &thread->next_ended;
        else *link = thread->next_ended, free_thread(thread);
    }
    if (ending) ending->next_ended = ended_threads, ended_threads = ending;
}

void __end_thread(struct thread *thread) {
    if (add(&running_count, -1) == 0) exit(0);
    signal_bits all = -1;
    LINUX(rt_sigprocmask, SIG_BLOCK, &all, NULL, SIGNAL_SET_SIZE);
    if (!replace((int *)&thread->state, JOINABLE, ENDED)) reap(thread);
    for (;;) LINUX(exit, 0);
}

_Noreturn void __run_thread(void) {
    struct thread *thread = thread_record();
    pthread_exit(thread->run(thread->argument));
}

/* Makes the `clone` call with the arguments in the processor's order. The new thread goes on at `__run_thread`. */
__attribute__((naked)) static long clone_thread(long flags, void *stack, int *id, void *third, void *fourth) { __asm__(CLONE_THREAD); }

static size_t whole_pages(size_t size) { return (size + PAGE - 1) & -PAGE; }

/* From the low end, a thread's mapping has a guard, the stack, and its record and thread-local variables. */
int pthread_create(pthread_t *result, const pthread_attr_t *given, void *(*run)(void *), void *argument) {
    /* CLONE_VM, FS, FILES, SIGHAND, THREAD, SYSVSEM, SETTLS, PARENT_SETTID and CHILD_CLEARTID */
    enum { AS_A_THREAD = 0x3d0f00 };
    pthread_attr_t attributes;
    if (given) attributes = *given;
    else pthread_attr_init(&attributes);
    become_threaded();
    reap(NULL);

    size_t guard = attributes.__stack ? 0 : whole_pages(attributes.__guard_size);
    size_t below = attributes.__stack ? 0 : guard + whole_pages(attributes.__stack_size), size = below + __thread_memory_size();
    long mapped = LINUX(mmap, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (is_error(mapped)) return EAGAIN;
    struct thread *thread = __place_thread((char *)mapped + below);
    memcpy(thread->reserved, __current_thread()->reserved, sizeof thread->reserved);
    thread->mapping = (char *)mapped;
    thread->mapping_size = size;
    thread->state = attributes.__is_detached ? DETACHED : JOINABLE;
    thread->errno_location = &thread->own_errno;
    thread->run = run;
    thread->argument = argument;
    *result = (uintptr_t)thread;

    uintptr_t top = attributes.__stack ? (uintptr_t)attributes.__stack + attributes.__stack_size : mapped + below;
    add(&running_count, 1);
    int is_guarded = !guard || LINUX(mprotect, mapped, guard, PROT_NONE) == 0;
    long id = is_guarded ? clone_thread(AS_A_THREAD, (void *)(top & -16), &thread->id, CLONE_ARGUMENTS(&thread->id, thread->pointer)) : -1;
    if (id > 0 && attributes.__scheduling == PTHREAD_EXPLICIT_SCHED) LINUX(sched_setscheduler, id, SCHED_OTHER, &(struct sched_param){0});
    if (id > 0) return 0;
    add(&running_count, -1);
    free_thread(thread);
    return EAGAIN;
}

int pthread_join(pthread_t handle, void **result) {
    struct thread *thread = (struct thread *)handle;
    if (thread == __current_thread()) return EDEADLK;
    if (load((int *)&thread->state) == DETACHED) return EINVAL;
    pthread_testcancel();
    for (int id; (id = load(&thread->id));) CANCELLABLE(__wait_on(&thread->id, id, CLOCK_MONOTONIC, NULL));
    if (result) *result = thread->result;
    free_thread(thread);
    return 0;
}

int pthread_detach(pthread_t handle) {
    struct thread *thread = (struct thread *)handle;
    if (replace((int *)&thread->state, JOINABLE, DETACHED)) return 0;
    if (!replace((int *)&thread->state, ENDED, DETACHED)) return EINVAL;
    reap(thread);
    return 0;
}

int pthread_kill(pthread_t handle, int number) {
    int id = load(&((struct thread *)handle)->id), result = id ? LINUX(tgkill, LINUX(getpid), id, number) : 0;
    return result == -ESRCH ? 0 : -result;
}

/*
 * Cancellation. The target sets `is_at_cancellation_point` and then reads `is_cancelled`. The canceller sets
 * `is_cancelled` and then reads the other flag, to see whether a signal is needed. So at least one of them acts.
 */

void __allow_cancellation(int is_allowed) {
    exchange((int *)&__current_thread()->is_at_cancellation_point, is_allowed);
    if (is_allowed) pthread_testcancel();
}

static int acts_at_once(const struct thread *thread) {
    return thread->cancel_state == PTHREAD_CANCEL_ENABLE && (thread->is_at_cancellation_point || thread->cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS);
}

/* A call that has already succeeded, say by reading some bytes, must return first, or its result would be lost. */
static void on_cancel_signal(int number, siginfo_t *information, void *context) {
    struct thread *thread = __current_thread();
    if (!acts_at_once(thread)) return;
    if (thread->cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS || !has_finished_system_call(context)) pthread_testcancel();
}

int pthread_cancel(pthread_t handle) {
    struct thread *thread = (struct thread *)handle;
    become_threaded();
    exchange((int *)&thread->is_cancelled, 1);
    if (!acts_at_once(thread)) return 0;
    __change_action(CANCEL_SIGNAL, &(struct sigaction){.sa_sigaction = on_cancel_signal, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
    return pthread_kill(handle, CANCEL_SIGNAL);
}

/* `fork` */

static struct fork_handlers {
    void (*before)(void), (*in_parent)(void), (*in_child)(void);
} *fork_handlers;

static int fork_handler_count;
static struct lock fork_lock;

int pthread_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    UNDER_LOCK(&fork_lock, pthread_atfork(before, in_parent, in_child));
    struct fork_handlers *longer = reallocarray(fork_handlers, fork_handler_count + 1, sizeof *longer);
    if (!longer) return ENOMEM;
    (fork_handlers = longer)[fork_handler_count++] = (struct fork_handlers){before, in_parent, in_child};
    return 0;
}

/* Only the calling thread lives on in the child, so the locks that the others held are dropped. */
static void forget_other_threads(struct thread *thread) {
    thread->id = LINUX(set_tid_address, &thread->id);
    running_count = 1;
    ended_threads = NULL;
    ended_lock = (struct lock){0};
    for (FILE *stream = __open_streams; stream; stream = stream->next_open) {
        if (stream->lock.owner != thread) stream->lock = (struct lock){0};
    }
}

static pid_t fork_with_whole_library(void) {
    UNDER_LOCK(&__open_streams_lock, fork_with_whole_library());
    UNDER_LOCK(&__heap_lock, fork_with_whole_library());
    struct thread *thread = __current_thread();
    pid_t child = POSIX(clone, SIGCHLD);
    if (child == 0) forget_other_threads(thread);
    return child;
}

pid_t __fork_among_threads(void) {
    UNDER_LOCK(&fork_lock, __fork_among_threads());
    int count = fork_handler_count;
    for (int index = count; index--;) {
        if (fork_handlers[index].before) fork_handlers[index].before();
    }
    pid_t child = fork_with_whole_library();
    int error = errno;
    for (int index = 0; index < count; index++) {
        void (*after)(void) = child ? fork_handlers[index].in_parent : fork_handlers[index].in_child;
        if (after) after();
    }
    errno = error;
    return child;
}

int __has_other_threads(void) { return load(&running_count) > 1; }
