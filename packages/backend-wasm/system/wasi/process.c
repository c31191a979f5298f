/* The process, its clocks and its open descriptors. */
#include "wasi.h"
#include <signal.h>

enum { PAGE = 65536, MOST_PAGES = 32767, INPUT_POLL_NANOSECONDS = 5000000 };

void __system_exit(int status) { __wasi_proc_exit(status); }

void __system_kill(int signal) {
    if (signal == SIGABRT) __builtin_trap();
    __wasi_proc_exit(128 + signal);
}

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

long long __system_clock(int clock) {
    long long time = 0;
    __wasi_clock_time_get(clock, 1000, &time);
    return time;
}

int __system_sleep(long long nanoseconds) {
    uint64_t request[6] = {[2] = SYSTEM_CLOCK_MONOTONIC, [3] = nanoseconds}, event[4];
    size_t count;
    return outcome(__wasi_poll_oneoff(request, event, 1, &count));
}

int __system_read(int descriptor, void *buffer, int count) {
    int moved, error;
    while ((error = outcome(__wasi_fd_read(descriptor, &(struct wasi_buffer){buffer, count}, 1, &moved))) == -EAGAIN)
        __system_sleep(INPUT_POLL_NANOSECONDS);
    return error ? error : moved;
}

int __system_write(int descriptor, const void *buffer, int count) {
    int moved, error;
    while ((error = outcome(__wasi_fd_write(descriptor, &(struct wasi_buffer){buffer, count}, 1, &moved))) == -EAGAIN)
        __system_sleep(INPUT_POLL_NANOSECONDS);
    return error ? error : moved;
}

long long __system_seek(int descriptor, long long offset, int origin) {
    long long position;
    int error = outcome(__wasi_fd_seek(descriptor, offset, origin, &position));
    return error ? error : position;
}

int __system_close(int descriptor) { return outcome(__wasi_fd_close(descriptor)); }
int __system_resize(int descriptor, long long size) { return outcome(__wasi_fd_filestat_set_size(descriptor, size)); }
int __system_synchronize(int descriptor) { return outcome(__wasi_fd_sync(descriptor)); }

int __system_is_terminal(int descriptor) {
    struct wasi_descriptor description;
    return !__wasi_fd_fdstat_get(descriptor, &description) && description.type == WASI_TERMINAL;
}
