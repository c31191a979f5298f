/* The calls on open descriptors that go beyond `read`, `write` and `lseek`. */
#define _GNU_SOURCE
#include "../imported.h"
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

/* Transfers */

static int transfer_at(int descriptor, void *buffer, size_t size, off_t offset, int writes) {
    long long home = offset < 0 ? -EINVAL : __system_seek(descriptor, 0, SEEK_CUR);
    long long place = home < 0 ? home : __system_seek(descriptor, offset, SEEK_SET);
    if (place < 0) return checked(place);
    int count = transfer_size(size);
    count = writes ? __system_write(descriptor, buffer, count) : __system_read(descriptor, buffer, count);
    __system_seek(descriptor, home, SEEK_SET);
    return checked(count);
}

ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset) {
    return transfer_at(descriptor, buffer, size, offset, 0);
}

ssize_t pwrite(int descriptor, const void *buffer, size_t size, off_t offset) {
    return transfer_at(descriptor, (void *)buffer, size, offset, 1);
}

/* The pieces go through one buffer, so that an appending `writev` stays in one piece. */
static ssize_t transfer_pieces(int descriptor, const struct iovec *pieces, int count, int writes) {
    size_t size = 0, done = 0;
    if (count < 0 || count > IOV_MAX) return fail_with(EINVAL);
    for (int index = 0; index < count; size += pieces[index++].iov_len) {
        if (pieces[index].iov_len > SSIZE_MAX - size) return fail_with(EINVAL);
    }
    char *whole = malloc(size);
    if (!whole) return -1;
    ssize_t result = writes ? (ssize_t)size : read(descriptor, whole, size);
    for (; (ssize_t)done < result; pieces++) {
        size_t length = pieces->iov_len < result - done ? pieces->iov_len : result - done;
        if (writes) memcpy(whole + done, pieces->iov_base, length);
        else memcpy(pieces->iov_base, whole + done, length);
        done += length;
    }
    if (writes) result = write(descriptor, whole, size);
    free(whole);
    return result;
}

ssize_t readv(int descriptor, const struct iovec *pieces, int count) { return transfer_pieces(descriptor, pieces, count, 0); }
ssize_t writev(int descriptor, const struct iovec *pieces, int count) { return transfer_pieces(descriptor, pieces, count, 1); }
int fdatasync(int descriptor) { return checked(__system_synchronize(descriptor)); }
int pipe2(int ends[2], int flags) { return fail_with(ENOSYS); }

/* Locks */

static int lock_range(int descriptor, int action, struct flock *range) {
    struct stat status;
    long long base = 0;
    if ((unsigned)range->l_type > F_UNLCK || (unsigned)range->l_whence > SEEK_END) return fail_with(EINVAL);
    if (range->l_whence == SEEK_CUR) base = lseek(descriptor, 0, SEEK_CUR);
    if (range->l_whence == SEEK_END) base = fstat(descriptor, &status) < 0 ? -1 : status.st_size;
    if (base < 0) return -1;
    /* A negative length reaches backwards from the start. */
    struct __system_lock lock = {range->l_type, base + range->l_start, llabs(range->l_len)};
    if (range->l_len < 0) lock.start += range->l_len;
    if (lock.start < 0) return fail_with(EINVAL);
    if (checked(__system_lock(descriptor, action, &lock)) < 0) return -1;
    if (action != SYSTEM_LOCK_TEST) return 0;
    range->l_type = lock.kind;
    if (lock.kind != F_UNLCK) *range = (struct flock){lock.kind, SEEK_SET, lock.start, lock.length, .l_pid = -1};
    return 0;
}

int flock(int descriptor, int operation) {
    int wanted = operation & ~LOCK_NB;
    int kind = wanted == LOCK_SH ? F_RDLCK : wanted == LOCK_EX ? F_WRLCK : wanted == LOCK_UN ? F_UNLCK : -1;
    return checked(kind < 0 ? -EINVAL : __system_lock_file(descriptor, kind, !(operation & LOCK_NB)));
}

/* Copies and flags */

static int is_open(int descriptor) { return __system_status(NULL, descriptor, &(struct __system_status){0}) != -EBADF; }

static int duplicate(int descriptor, int number, int is_exact, int closes_on_exec) {
    if (number < 0) return fail_with(is_exact ? EBADF : EINVAL);
    int copy = checked(__system_duplicate(descriptor, number, is_exact));
    __set_close_on_exec(copy, closes_on_exec);
    return copy;
}

int dup3(int descriptor, int copy, int flags) {
    return descriptor == copy || flags & ~O_CLOEXEC ? fail_with(EINVAL) : duplicate(descriptor, copy, 1, flags);
}

/* Reads and writes always wait. That is what O_NONBLOCK means for a regular file, so only there is it accepted. */
static int set_flags(int descriptor, int flags) {
    struct stat status;
    if (fstat(descriptor, &status) < 0) return -1;
    if (flags & O_NONBLOCK && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return fail_with(EINVAL);
    return checked(__system_set_appending(descriptor, (flags & O_APPEND) != 0));
}

static int control(int descriptor, int command, va_list rest) {
    switch (command) {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC: return duplicate(descriptor, va_arg(rest, int), 0, command == F_DUPFD_CLOEXEC);
    case F_GETFD: return is_open(descriptor) ? __is_close_on_exec(descriptor) : fail_with(EBADF);
    case F_SETFD:
        if (!is_open(descriptor)) return fail_with(EBADF);
        __set_close_on_exec(descriptor, va_arg(rest, int) & FD_CLOEXEC);
        return 0;
    case F_GETFL: return checked(__system_open_flags(descriptor));
    case F_SETFL: return set_flags(descriptor, va_arg(rest, int));
    case F_GETLK: return lock_range(descriptor, SYSTEM_LOCK_TEST, va_arg(rest, struct flock *));
    case F_SETLK: return lock_range(descriptor, SYSTEM_LOCK_TRY, va_arg(rest, struct flock *));
    case F_SETLKW: return lock_range(descriptor, SYSTEM_LOCK_WAIT, va_arg(rest, struct flock *));
    default: return fail_with(EINVAL);
    }
}

int fcntl(int descriptor, int command, ...) {
    va_list rest;
    va_start(rest, command);
    int result = control(descriptor, command, rest);
    va_end(rest);
    return result;
}

int ioctl(int descriptor, unsigned long request, ...) { return fail_with(is_open(descriptor) ? ENOTTY : EBADF); }

/* Waiting */

/* Returns how many have events, or -1. A write may wait, but nothing here can foresee that, so it counts as ready. */
static int look_for_events(struct pollfd *watched, nfds_t count) {
    int ready = 0;
    for (struct pollfd *entry = watched; entry < watched + count; entry++) {
        entry->revents = 0;
        if (entry->fd < 0) continue;
        int reading = entry->events & (POLLIN | POLLRDNORM);
        int can_read = !is_open(entry->fd) ? -EBADF : reading ? __system_can_read(entry->fd) : 0;
        if (can_read < 0 && can_read != -EBADF) return checked(can_read);
        entry->revents = can_read < 0 ? POLLNVAL : (can_read ? reading : 0) | (entry->events & (POLLOUT | POLLWRNORM));
        ready += entry->revents != 0;
    }
    return ready;
}

/* No signal comes from outside, so only one that is already pending can interrupt the wait. */
static int is_interrupted_under(const sigset_t *mask) {
    sigset_t before, pending, still_pending;
    sigpending(&pending);
    sigprocmask(SIG_SETMASK, mask, &before);
    sigpending(&still_pending);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return memcmp(&pending, &still_pending, sizeof(long long)) != 0;
}

int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout, const sigset_t *mask) {
    enum { INTERVAL = 5000000 };
    if (timeout && !is_duration(timeout)) return fail_with(EINVAL);
    if (mask && is_interrupted_under(mask)) return fail_with(EINTR);
    for (long long start = __system_clock(SYSTEM_CLOCK_MONOTONIC);;) {
        int ready = look_for_events(watched, count);
        long long left = timeout ? nanoseconds_of(timeout) - (__system_clock(SYSTEM_CLOCK_MONOTONIC) - start) : INTERVAL;
        if (ready || left <= 0) return ready;
        if (checked(__system_sleep(count && left > INTERVAL ? INTERVAL : left)) < 0) return -1;
    }
}
