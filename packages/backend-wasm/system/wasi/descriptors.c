/* The table of descriptors, and the calls on them. */
#include "wasi.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DESCRIPTORS = 1024, RETRY_NANOSECONDS = 2000000 };

/* Duplicates are equal entries. `flags` has the access mode and O_APPEND, which Node's engine reports wrongly. */
static struct descriptor {
    int is_open, handle, flags;
    char *directory_path;
} table[MOST_DESCRIPTORS] = {{1, 0, O_RDONLY}, {1, 1, O_WRONLY}, {1, 2, O_WRONLY}};

static int is_open(int descriptor) { return (unsigned)descriptor < MOST_DESCRIPTORS && table[descriptor].is_open; }

static int access_mode(int descriptor) { return table[descriptor].flags & O_ACCMODE; }

int __wasm_handle_of(int descriptor) { return is_open(descriptor) ? table[descriptor].handle : NO_HANDLE; }

/* Declares `handle`, or returns from the function if the descriptor is not open. */
#define FIND_HANDLE(descriptor)             \
    if (!is_open(descriptor)) return -EBADF; \
    int handle = table[descriptor].handle

static int lowest_free(int from) {
    while (is_open(from)) from++;
    return from < MOST_DESCRIPTORS ? from : -EMFILE;
}

int __wasm_adopt_handle(int handle, int flags, const char *path) {
    struct wasi_descriptor description = {0};
    int descriptor = lowest_free(0);
    char *kept = NULL;
    if ((flags & O_ACCMODE) == O_RDONLY) __wasi_fd_fdstat_get(handle, &description);
    if (descriptor >= 0 && description.type == WASI_DIRECTORY && !(kept = strdup(path))) descriptor = -ENOMEM;
    if (descriptor < 0) __wasi_fd_close(handle);
    else table[descriptor] = (struct descriptor){1, handle, flags, kept};
    return descriptor;
}

int __system_close(int descriptor) {
    FIND_HANDLE(descriptor);
    table[descriptor].is_open = 0;
    for (int other = 0; other < MOST_DESCRIPTORS; other++) {
        if (table[other].is_open && table[other].handle == handle) return 0;
    }
    free(table[descriptor].directory_path);
    return WASI(fd_close, handle);
}

int __system_duplicate(int descriptor, int number, int is_exact) {
    if (!is_open(descriptor)) return -EBADF;
    if (number >= MOST_DESCRIPTORS) return is_exact ? -EBADF : -EINVAL;
    if (!is_exact) number = lowest_free(number);
    else if (number != descriptor) __system_close(number);
    if (number >= 0) table[number] = table[descriptor];
    return number;
}

int __system_directory_path(int descriptor, char *path, int capacity) {
    FIND_HANDLE(descriptor);
    char found[PATH_MAX];
    if (!table[descriptor].directory_path) return -ENOTDIR;
    int error = __wasm_track_directory(handle, strcpy(found, table[descriptor].directory_path));
    return error ?: strlen(found) >= capacity ? -ERANGE : (strcpy(path, found), 0);
}

/* Transfers. A host may give streams that do not block, so these wait and try again. */

int __system_read(int descriptor, void *buffer, int count) {
    FIND_HANDLE(descriptor);
    int moved, error;
    while ((error = WASI(fd_read, handle, &(struct wasi_buffer){buffer, count}, 1, &moved)) == -EAGAIN) __system_sleep(RETRY_NANOSECONDS);
    return error ? error : moved;
}

int __system_write(int descriptor, const void *buffer, int count) {
    FIND_HANDLE(descriptor);
    int moved, error;
    while ((error = WASI(fd_write, handle, &(struct wasi_buffer){buffer, count}, 1, &moved)) == -EAGAIN) __system_sleep(RETRY_NANOSECONDS);
    return error ? error : moved;
}

long long __system_seek(int descriptor, long long offset, int origin) {
    FIND_HANDLE(descriptor);
    long long position;
    int error = (unsigned)origin > SEEK_END ? -EINVAL : WASI(fd_seek, handle, offset, origin, &position);
    /* Engines deny a stream the right to seek. */
    return error == -EBADF ? -ESPIPE : error ? error : position;
}

int __system_resize(int descriptor, long long size) {
    FIND_HANDLE(descriptor);
    return access_mode(descriptor) == O_RDONLY ? -EINVAL : WASI(fd_filestat_set_size, handle, size);
}

int __system_synchronize(int descriptor) {
    FIND_HANDLE(descriptor);
    return WASI(fd_sync, handle);
}

/* State */

/* In WASI a terminal is a character device that cannot seek. */
int __system_is_terminal(int descriptor) {
    FIND_HANDLE(descriptor);
    struct wasi_descriptor description;
    if (__wasi_fd_fdstat_get(handle, &description)) return 0;
    return description.type == WASI_TERMINAL && !(description.rights & WASI_RIGHT_TO_SEEK);
}

int __system_open_flags(int descriptor) { return is_open(descriptor) ? table[descriptor].flags : -EBADF; }

int __system_set_appending(int descriptor, int appends) {
    FIND_HANDLE(descriptor);
    if (!appends == !(table[descriptor].flags & O_APPEND)) return 0;
    int error = WASI(fd_fdstat_set_flags, handle, appends ? WASI_APPEND : 0);
    for (int other = 0; other < MOST_DESCRIPTORS && !error; other++) {
        if (table[other].handle == handle) table[other].flags ^= O_APPEND;
    }
    return error;
}

int __system_can_read(int descriptor) {
    FIND_HANDLE(descriptor);
    struct wasi_subscription wanted[] = {
        {.kind = WASI_ON_READABLE, .subject = handle},
        {.kind = WASI_ON_CLOCK, .subject = SYSTEM_CLOCK_MONOTONIC, .timeout = 1},
    };
    struct wasi_event events[2];
    size_t count = 0;
    int error = WASI(poll_oneoff, wanted, events, 2, &count);
    while (count) {
        if (events[--count].kind == WASI_ON_READABLE) return 1;
    }
    return error;
}

/* Locks */

/* The engine never waits for a lock, so waiting is trying again. */
static int request_lock(enum request request, int handle, struct __system_lock *lock, int detail, int waits) {
    int result;
    while ((result = __wasm_request(request, handle, lock, sizeof *lock, detail)) == -EAGAIN && waits) __system_sleep(RETRY_NANOSECONDS);
    return result == -ENOSYS ? -ENOLCK : result;
}

int __system_lock(int descriptor, int action, struct __system_lock *lock) {
    FIND_HANDLE(descriptor);
    int unfit_mode = lock->kind == F_RDLCK ? O_WRONLY : lock->kind == F_WRLCK ? O_RDONLY : -1;
    if (action != SYSTEM_LOCK_TEST && access_mode(descriptor) == unfit_mode) return -EBADF;
    return request_lock(LOCK, handle, lock, action == SYSTEM_LOCK_TEST, action == SYSTEM_LOCK_WAIT);
}

int __system_lock_file(int descriptor, int kind, int waits) {
    FIND_HANDLE(descriptor);
    return request_lock(LOCK_FILE, handle, NULL, kind, waits);
}
