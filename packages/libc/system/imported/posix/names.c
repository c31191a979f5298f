/* The calls that find a file by a directory and a path. The system takes only paths, so the two are joined. */
#include "../../../source/posix/open.h"
#include "../imported.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Gives `path` itself, or its join with the directory's path in `joined`, or a null pointer with errno set. */
static const char *join(int directory, const char *path, char joined[PATH_MAX]) {
    if (directory == AT_FDCWD || *path == '/' || !*path) return path;
    int result = __system_directory_path(directory, joined, PATH_MAX);
    if (result == -ERANGE || (result >= 0 && strlen(joined) + strlen(path) + 2 > PATH_MAX)) result = -ENAMETOOLONG;
    return checked(result) < 0 ? NULL : strcat(strcat(joined, "/"), path);
}

/* Makes `path` one that the system can find, or returns -1 from the function. */
#define LOCATE(directory, path)    \
    char path##_joined[PATH_MAX]; \
    if (!(path = join(directory, path, path##_joined))) return -1

int openat(int directory, const char *path, int flags, ...) {
    READ_PERMISSIONS(flags);
    LOCATE(directory, path);
    return checked(__open_file(path, flags, permissions));
}

int mkdirat(int directory, const char *path, mode_t mode) {
    LOCATE(directory, path);
    return checked(__system_make_directory(path, mode));
}

int mknodat(int directory, const char *path, mode_t mode, dev_t device) { return fail_with(ENOSYS); }

int unlinkat(int directory, const char *path, int flags) {
    LOCATE(directory, path);
    return checked(flags & ~AT_REMOVEDIR ? -EINVAL : __system_remove(path, flags != 0));
}

int renameat(int from_directory, const char *from, int to_directory, const char *to) {
    LOCATE(from_directory, from);
    LOCATE(to_directory, to);
    return checked(__system_rename(from, to));
}

int linkat(int target_directory, const char *target, int directory, const char *path, int flags) {
    char followed[PATH_MAX];
    LOCATE(target_directory, target);
    LOCATE(directory, path);
    if (flags & ~AT_SYMLINK_FOLLOW) return fail_with(EINVAL);
    if (flags && !(target = realpath(target, followed))) return -1;
    return checked(__system_make_link(target, path, 0));
}

int symlinkat(const char *target, int directory, const char *path) {
    LOCATE(directory, path);
    return checked(__system_make_link(target, path, 1));
}

ssize_t readlinkat(int directory, const char *path, char *text, size_t size) {
    LOCATE(directory, path);
    return checked(size ? __system_read_link(path, text, transfer_size(size)) : -EINVAL);
}

int chdir(const char *path) { return checked(__system_change_directory(path)); }

int fchdir(int descriptor) {
    char path[PATH_MAX];
    return checked(__system_directory_path(descriptor, path, sizeof path)) < 0 ? -1 : chdir(path);
}

mode_t umask(mode_t mask) {
    enum { USUAL_MASK = 022 };
    int previous = checked(__system_set_creation_mask(mask & 0777));
    return previous < 0 ? USUAL_MASK : previous;
}

/* Status */

static int convert_status(const struct __system_status *status, struct stat *result) {
    *result = (struct stat){
        .st_dev = status->device,
        .st_ino = status->inode,
        .st_mode = status->mode,
        .st_nlink = status->links || status->changed ? status->links : 1,
        .st_uid = status->user,
        .st_gid = status->group,
        .st_size = status->size,
        .st_blksize = 4096,
        .st_blocks = (status->size + 511) >> 9,
        .st_mtim = timespec_of(status->modified),
        /* A system that has no time of change is one that fills in the required fields alone. */
        .st_atim = timespec_of(status->accessed || status->changed ? status->accessed : status->modified),
        .st_ctim = timespec_of(status->changed ? status->changed : status->modified),
    };
    return nanoseconds_of(&result->st_mtim) == status->modified ? 0 : fail_with(EOVERFLOW);
}

int fstatat(int directory, const char *path, struct stat *result, int flags) {
    struct __system_status status = {0};
    LOCATE(directory, path);
    if (flags & ~AT_SYMLINK_NOFOLLOW) return fail_with(EINVAL);
    int outcome = flags ? __system_link_status(path, &status) : __system_status(path, -1, &status);
    return checked(outcome) < 0 ? -1 : convert_status(&status, result);
}

int fstat(int descriptor, struct stat *result) {
    struct __system_status status = {0};
    return checked(__system_status(NULL, descriptor, &status)) < 0 ? -1 : convert_status(&status, result);
}

/* Whether the flags ask not to follow a symbolic link, and the path names one. */
static int stops_at_link(const char *path, int flags) {
    struct __system_status status = {0};
    return flags & AT_SYMLINK_NOFOLLOW && __system_link_status(path, &status) == 0 && S_ISLNK(status.mode);
}

/* The effective user is the real one, and a link itself allows everything. */
int faccessat(int directory, const char *path, int uses, int flags) {
    LOCATE(directory, path);
    if (uses & ~(R_OK | W_OK | X_OK) || flags & ~(AT_EACCESS | AT_SYMLINK_NOFOLLOW)) return fail_with(EINVAL);
    return stops_at_link(path, flags) ? 0 : checked(__system_access(path, uses));
}

/* Attributes */

int fchmod(int descriptor, mode_t mode) { return checked(__system_set_permissions(NULL, descriptor, mode & ALLPERMS)); }
int fchown(int descriptor, uid_t user, gid_t group) { return checked(__system_set_owner(NULL, descriptor, 1, user, group)); }

int fchmodat(int directory, const char *path, mode_t mode, int flags) {
    LOCATE(directory, path);
    if (flags & ~AT_SYMLINK_NOFOLLOW) return fail_with(EINVAL);
    return checked(stops_at_link(path, flags) ? -ENOTSUP : __system_set_permissions(path, -1, mode & ALLPERMS));
}

int fchownat(int directory, const char *path, uid_t user, gid_t group, int flags) {
    LOCATE(directory, path);
    return checked(flags & ~AT_SYMLINK_NOFOLLOW ? -EINVAL : __system_set_owner(path, -1, !flags, user, group));
}

static int set_times(const char *path, int descriptor, int follows_link, const struct timespec times[2]) {
    long long now = __system_clock(SYSTEM_CLOCK_SINCE_1970), wanted[2];
    for (int index = 0; index < 2; index++) {
        long fraction = times ? times[index].tv_nsec : UTIME_NOW;
        if (fraction == UTIME_NOW) wanted[index] = now;
        else if (fraction == UTIME_OMIT) wanted[index] = SYSTEM_TIME_UNCHANGED;
        else if (fraction >= 0 && fraction < BILLION) wanted[index] = nanoseconds_of(&times[index]);
        else return fail_with(EINVAL);
    }
    return checked(__system_set_times(path, descriptor, follows_link, wanted[0], wanted[1]));
}

int futimens(int descriptor, const struct timespec times[2]) { return set_times(NULL, descriptor, 1, times); }

int utimensat(int directory, const char *path, const struct timespec times[2], int flags) {
    LOCATE(directory, path);
    return flags & ~AT_SYMLINK_NOFOLLOW ? fail_with(EINVAL) : set_times(path, -1, !flags, times);
}
