/* The process, its memory and its clocks. */
#include "wasi.h"
#include <signal.h>

enum { PAGE = 65536, MOST_PAGES = 32767 };

int __wasm_outcome(int error) {
    /* WASI numbers its errors in alphabetical order. The last stands for a right that the handle lacks. */
    static const unsigned char numbers[] = {
        0, E2BIG, EACCES, EADDRINUSE, EADDRNOTAVAIL, EAFNOSUPPORT, EAGAIN, EALREADY, EBADF, EBADMSG, EBUSY, ECANCELED,
        ECHILD, ECONNABORTED, ECONNREFUSED, ECONNRESET, EDEADLK, EDESTADDRREQ, EDOM, EDQUOT, EEXIST, EFAULT, EFBIG,
        EHOSTUNREACH, EIDRM, EILSEQ, EINPROGRESS, EINTR, EINVAL, EIO, EISCONN, EISDIR, ELOOP, EMFILE, EMLINK, EMSGSIZE,
        EMULTIHOP, ENAMETOOLONG, ENETDOWN, ENETRESET, ENETUNREACH, ENFILE, ENOBUFS, ENODEV, ENOENT, ENOEXEC, ENOLCK,
        ENOLINK, ENOMEM, ENOMSG, ENOPROTOOPT, ENOSPC, ENOSYS, ENOTCONN, ENOTDIR, ENOTEMPTY, ENOTRECOVERABLE, ENOTSOCK,
        ENOTSUP, ENOTTY, ENXIO, EOVERFLOW, EOWNERDEAD, EPERM, EPIPE, EPROTO, EPROTONOSUPPORT, EPROTOTYPE, ERANGE, EROFS,
        ESPIPE, ESRCH, ESTALE, ETIMEDOUT, ETXTBSY, EXDEV, EBADF,
    };
    return error < sizeof numbers ? -numbers[error] : -EIO;
}

/* An engine that has only WASI refuses the handle, and leaves the record as it is. */
int __wasm_request(enum request request, int handle, const void *subject, size_t size, int detail) {
    enum { EXTENSION_HANDLE = 0x7fffca11 };
    struct { int is_answered, answer, handle; const void *subject; size_t size; int detail; } record = {
        0, 0, handle, subject, size, detail};
    int error = WASI(fd_advise, EXTENSION_HANDLE, (uintptr_t)&record, request, 0);
    return !record.is_answered ? -ENOSYS : error ? error : record.answer;
}

void __system_exit(int status) { __wasi_proc_exit(status); }

void __system_kill(int signal) {
    if (signal == SIGABRT) __builtin_trap();
    __wasi_proc_exit(128 + signal);
}

int __system_identity(int which) { return -ENOSYS; }
int __system_random(void *buffer, int count) { return WASI(random_get, buffer, count); }

void *__system_extend_heap(size_t size) {
    static size_t next, end;
    if (!end) next = end = (size_t)__wasm_grow_memory(0) * PAGE;
    if (size > (size_t)MOST_PAGES * PAGE - next) return NULL;
    size_t pages = next + size > end ? (next + size - end + PAGE - 1) / PAGE : 0;
    if (pages && __wasm_grow_memory(pages) < 0) return NULL;
    end += pages * PAGE;
    next += size;
    return (void *)(next - size);
}

/* The system layer's clocks have WASI's numbers. */
long long __system_clock(int clock) {
    long long time;
    int error = WASI(clock_time_get, clock, 1000, &time);
    return error ? error : time;
}

int __system_sleep(long long nanoseconds) {
    struct wasi_subscription alarm = {.kind = WASI_ON_CLOCK, .subject = SYSTEM_CLOCK_MONOTONIC, .timeout = nanoseconds};
    return WASI(poll_oneoff, &alarm, &(struct wasi_event){0}, 1, &(size_t){0});
}
