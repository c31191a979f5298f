/* The calls that take a path, as cases of the `at` calls that each system defines. */
#define _GNU_SOURCE
#include "../process/result.h"
#include <fcntl.h>
#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

int stat(const char *path, struct stat *result) { return fstatat(AT_FDCWD, path, result, 0); }
int lstat(const char *path, struct stat *result) { return fstatat(AT_FDCWD, path, result, AT_SYMLINK_NOFOLLOW); }
int access(const char *path, int uses) { return faccessat(AT_FDCWD, path, uses, 0); }
int eaccess(const char *path, int uses) { return faccessat(AT_FDCWD, path, uses, AT_EACCESS); }
int euidaccess(const char *path, int uses) { return faccessat(AT_FDCWD, path, uses, AT_EACCESS); }

int unlink(const char *path) { return checked(__system_remove(path, 0)); }
int rmdir(const char *path) { return checked(__system_remove(path, 1)); }
int mkdir(const char *path, mode_t mode) { return mkdirat(AT_FDCWD, path, mode); }
int mknod(const char *path, mode_t mode, dev_t device) { return mknodat(AT_FDCWD, path, mode, device); }
int mkfifoat(int directory, const char *path, mode_t mode) { return mknodat(directory, path, mode | S_IFIFO, 0); }
int mkfifo(const char *path, mode_t mode) { return mkfifoat(AT_FDCWD, path, mode); }
int link(const char *target, const char *path) { return linkat(AT_FDCWD, target, AT_FDCWD, path, 0); }
int symlink(const char *target, const char *path) { return symlinkat(target, AT_FDCWD, path); }
ssize_t readlink(const char *path, char *text, size_t size) { return readlinkat(AT_FDCWD, path, text, size); }

int chmod(const char *path, mode_t mode) { return fchmodat(AT_FDCWD, path, mode, 0); }
int chown(const char *path, uid_t user, gid_t group) { return fchownat(AT_FDCWD, path, user, group, 0); }
int lchown(const char *path, uid_t user, gid_t group) { return fchownat(AT_FDCWD, path, user, group, AT_SYMLINK_NOFOLLOW); }
int lchmod(const char *path, mode_t mode) { return fchmodat(AT_FDCWD, path, mode, AT_SYMLINK_NOFOLLOW); }

/* Changes the times of `path` or, when that is null, of the descriptor. */
static int set_times(const char *path, int descriptor, const struct timeval times[2], int flags) {
    struct timespec precise[2];
    for (int index = 0; times && index < 2; index++) {
        if (times[index].tv_usec < 0 || times[index].tv_usec >= 1000000) return fail_with(EINVAL);
        precise[index] = (struct timespec){times[index].tv_sec, times[index].tv_usec * 1000};
    }
    return path ? utimensat(AT_FDCWD, path, times ? precise : NULL, flags) : futimens(descriptor, times ? precise : NULL);
}

int utimes(const char *path, const struct timeval times[2]) { return set_times(path, -1, times, 0); }
int lutimes(const char *path, const struct timeval times[2]) { return set_times(path, -1, times, AT_SYMLINK_NOFOLLOW); }
int futimes(int descriptor, const struct timeval times[2]) { return set_times(NULL, descriptor, times, 0); }

int utime(const char *path, const struct utimbuf *times) {
    return set_times(path, -1, times ? (struct timeval[]){{times->actime, 0}, {times->modtime, 0}} : NULL, 0);
}
