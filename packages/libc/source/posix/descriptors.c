/* The calls on descriptors that are built on the system layer, or on other calls. */
#define _GNU_SOURCE
#include "../process/lock.h"
#include "../process/result.h"
#include "open.h"
#include <unistd.h>

int open(const char *path, int flags, ...) {
    READ_PERMISSIONS(flags);
    return checked(CANCELLABLE(__open_file(path, flags, permissions)));
}

int creat(const char *path, mode_t mode) { return checked(__open_file(path, O_WRONLY | O_CREAT | O_TRUNC, mode)); }
int close(int descriptor) { return checked(CANCELLABLE(__system_close(descriptor))); }
off_t lseek(int descriptor, off_t offset, int origin) { return checked_wide(__system_seek(descriptor, offset, origin)); }
int ftruncate(int descriptor, off_t size) { return size < 0 ? fail_with(EINVAL) : checked(__system_resize(descriptor, size)); }
int fsync(int descriptor) { return checked(CANCELLABLE(__system_synchronize(descriptor))); }
int pipe(int ends[2]) { return pipe2(ends, 0); }
int dup(int descriptor) { return fcntl(descriptor, F_DUPFD, 0); }

int dup2(int descriptor, int copy) {
    if (descriptor != copy) return dup3(descriptor, copy, 0);
    return fcntl(descriptor, F_GETFD) < 0 ? -1 : copy;
}

ssize_t read(int descriptor, void *buffer, size_t size) {
    return checked(CANCELLABLE(__system_read(descriptor, buffer, transfer_size(size))));
}

ssize_t write(int descriptor, const void *buffer, size_t size) {
    return checked(CANCELLABLE(__write_file(descriptor, buffer, transfer_size(size))));
}

int isatty(int descriptor) {
    int result = __system_is_terminal(descriptor);
    if (result <= 0) errno = result ? -result : ENOTTY;
    return result > 0;
}

int truncate(const char *path, off_t size) {
    int descriptor = checked(__open_file(path, O_WRONLY | O_NONBLOCK, 0));
    if (descriptor < 0) return -1;
    int result = ftruncate(descriptor, size);
    __system_close(descriptor);
    return result;
}

int lockf(int descriptor, int command, off_t length) {
    struct flock lock = {.l_type = command == F_ULOCK ? F_UNLCK : F_WRLCK, .l_whence = SEEK_CUR, .l_len = length};
    if (command < F_ULOCK || command > F_TEST) return fail_with(EINVAL);
    if (command != F_TEST) return fcntl(descriptor, command == F_LOCK ? F_SETLKW : F_SETLK, &lock);
    return fcntl(descriptor, F_GETLK, &lock) < 0 ? -1 : lock.l_type == F_UNLCK ? 0 : fail_with(EACCES);
}

/* Advice changes no result, so it is only checked. */
int posix_fadvise(int descriptor, off_t offset, off_t length, int advice) {
    long long position = __system_seek(descriptor, 0, SEEK_CUR);
    return position < 0 ? -position : length < 0 || (unsigned)advice > POSIX_FADV_NOREUSE ? EINVAL : 0;
}
