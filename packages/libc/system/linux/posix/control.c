/* The calls on open descriptors that go beyond `read`, `write` and `lseek`. */
#define _GNU_SOURCE
#include "../call.h"
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <unistd.h>

/* Here these name system calls. */
#undef pread64
#undef pwrite64

ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset) {
    return BLOCKING(pread64, descriptor, buffer, size, OFFSET(offset));
}

ssize_t pwrite(int descriptor, const void *buffer, size_t size, off_t offset) {
    return BLOCKING(pwrite64, descriptor, buffer, size, OFFSET(offset));
}

ssize_t readv(int descriptor, const struct iovec *pieces, int count) { return BLOCKING(readv, descriptor, pieces, count); }
ssize_t writev(int descriptor, const struct iovec *pieces, int count) { return BLOCKING(writev, descriptor, pieces, count); }
int dup3(int descriptor, int copy, int flags) { return POSIX(dup3, descriptor, copy, flags); }
int pipe2(int ends[2], int flags) { return POSIX(pipe2, ends, flags); }
int flock(int descriptor, int operation) { return POSIX(flock, descriptor, operation); }
int fdatasync(int descriptor) { return BLOCKING(fdatasync, descriptor); }
int syncfs(int descriptor) { return POSIX(syncfs, descriptor); }
void sync(void) { LINUX(sync); }

/* These two calls take the offset's halves apart at every width, and a 64-bit kernel reads only the first. */
ssize_t preadv(int descriptor, const struct iovec *pieces, int count, off_t offset) {
    return BLOCKING(preadv, descriptor, pieces, count, offset, offset >> 32);
}

ssize_t pwritev(int descriptor, const struct iovec *pieces, int count, off_t offset) {
    return BLOCKING(pwritev, descriptor, pieces, count, offset, offset >> 32);
}

ssize_t sendfile(int to, int from, off_t *offset, size_t size) { return POSIX(sendfile, to, from, offset, size); }

ssize_t splice(int from, off64_t *from_offset, int to, off64_t *to_offset, size_t size, unsigned flags) {
    return POSIX(splice, from, from_offset, to, to_offset, size, flags);
}

ssize_t copy_file_range(int from, off64_t *from_offset, int to, off64_t *to_offset, size_t size, unsigned flags) {
    return POSIX(copy_file_range, from, from_offset, to, to_offset, size, flags);
}

int fallocate(int descriptor, int mode, off_t offset, off_t length) {
    return POSIX(fallocate, descriptor, mode, OFFSET(offset), OFFSET(length));
}

int posix_fallocate(int descriptor, off_t offset, off_t length) {
    return -LINUX(fallocate, descriptor, 0, OFFSET(offset), OFFSET(length));
}

int fcntl(int descriptor, int command, ...) {
    va_list rest;
    va_start(rest, command);
    long argument = va_arg(rest, long);
    va_end(rest);
    return POSIX(fcntl, descriptor, command, argument);
}

int ioctl(int descriptor, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    return POSIX(ioctl, descriptor, request, argument);
}

/* The kernel writes the time that is left into the timeout, so it gets a copy. */
int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout, const sigset_t *mask) {
    struct timespec left = timeout ? *timeout : (struct timespec){0};
    return BLOCKING(ppoll, watched, count, timeout ? &left : NULL, mask, SIGNAL_SET_SIZE);
}

long syscall(long number, ...) {
    long arguments[6];
    va_list rest;
    va_start(rest, number);
    for (int index = 0; index < 6; index++) arguments[index] = va_arg(rest, long);
    va_end(rest);
    return __linux_result(
        __linux_call(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]));
}
