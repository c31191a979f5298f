/* The POSIX file calls that the system layer is enough for. */
#include "../process/result.h"
#include "../stream/stream.h"
#include "status.h"
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int permissions = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return checked(__system_open(path, flags, permissions));
}

int creat(const char *path, mode_t mode) { return checked(__system_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode)); }
int close(int descriptor) { return checked(__system_close(descriptor)); }
off_t lseek(int descriptor, off_t offset, int origin) { return checked_wide(__system_seek(descriptor, offset, origin)); }
int ftruncate(int descriptor, off_t size) { return checked(__system_resize(descriptor, size)); }
int fsync(int descriptor) { return checked(__system_synchronize(descriptor)); }
int fdatasync(int descriptor) { return checked(__system_synchronize(descriptor)); }
int isatty(int descriptor) { return __system_is_terminal(descriptor) || (errno = ENOTTY, 0); }
int unlink(const char *path) { return checked(__system_remove(path, 0)); }
int rmdir(const char *path) { return checked(__system_remove(path, 1)); }
int mkdir(const char *path, mode_t mode) { return checked(__system_make_directory(path, mode)); }

ssize_t read(int descriptor, void *buffer, size_t size) {
    return checked(__system_read(descriptor, buffer, transfer_size(size)));
}

ssize_t write(int descriptor, const void *buffer, size_t size) {
    return checked(__system_write(descriptor, buffer, transfer_size(size)));
}

int truncate(const char *path, off_t size) {
    int descriptor = checked(__system_open(path, O_WRONLY, 0));
    if (descriptor < 0) return -1;
    int result = __system_resize(descriptor, size);
    __system_close(descriptor);
    return checked(result);
}

static void split_time(long long nanoseconds, struct timespec *time) {
    long long seconds = nanoseconds / 1000000000 - (nanoseconds % 1000000000 < 0);
    *time = (struct timespec){seconds, nanoseconds - seconds * 1000000000};
}

int __convert_status(int outcome, const struct __system_status *status, struct stat *result) {
    if (outcome < 0) return checked(outcome);
    *result = (struct stat){
        .st_dev = status->device,
        .st_ino = status->inode,
        .st_mode = status->mode,
        .st_nlink = status->links,
        .st_uid = status->user,
        .st_gid = status->group,
        .st_size = status->size,
        .st_blksize = 4096,
        .st_blocks = (status->size + 511) >> 9,
    };
    split_time(status->modified, &result->st_mtim);
    split_time(status->accessed ? status->accessed : status->modified, &result->st_atim);
    split_time(status->changed ? status->changed : status->modified, &result->st_ctim);
    return 0;
}

static int describe(const char *path, int descriptor, struct stat *result) {
    struct __system_status status = {.links = 1};
    return __convert_status(__system_status(path, descriptor, &status), &status, result);
}

int stat(const char *path, struct stat *result) { return describe(path, -1, result); }
int fstat(int descriptor, struct stat *result) { return describe(NULL, descriptor, result); }

int utime(const char *path, const struct utimbuf *moments) {
    return utimes(path, moments ? (struct timeval[]){{moments->actime, 0}, {moments->modtime, 0}} : NULL);
}

static int is_template(const char *name) {
    size_t length = strlen(name);
    return length >= 6 && !strcmp(name + length - 6, "XXXXXX");
}

int mkstemp(char *name) { return is_template(name) ? __create_temporary(name) : fail_with(EINVAL); }

char *mkdtemp(char *name) {
    int result = is_template(name) ? -EEXIST : -EINVAL;
    for (int attempt = 0; attempt < TMP_MAX && result == -EEXIST; attempt++) {
        __randomize_name(name);
        result = __system_make_directory(name, 0700);
    }
    return checked(result) < 0 ? NULL : name;
}
