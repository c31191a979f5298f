/* The calls that find a file by a directory and a path. `stat`, `link` and the like are built on them. */
#define _GNU_SOURCE
#include "../../../source/posix/open.h"
#include "../call.h"
#include <stdint.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

int openat(int directory, const char *path, int flags, ...) {
    READ_PERMISSIONS(flags);
    return POSIX(openat, directory, path, flags | LARGE_FILE_FLAG, permissions);
}

int mkdirat(int directory, const char *path, mode_t mode) { return POSIX(mkdirat, directory, path, mode); }
int unlinkat(int directory, const char *path, int flags) { return POSIX(unlinkat, directory, path, flags); }
int symlinkat(const char *target, int directory, const char *path) { return POSIX(symlinkat, target, directory, path); }
int chdir(const char *path) { return POSIX(chdir, path); }
int fchdir(int descriptor) { return POSIX(fchdir, descriptor); }
int chroot(const char *path) { return POSIX(chroot, path); }
mode_t umask(mode_t mask) { return LINUX(umask, mask); }

int mknodat(int directory, const char *path, mode_t mode, dev_t device) {
    return device > UINT32_MAX ? fail_with(EINVAL) : POSIX(mknodat, directory, path, mode, device);
}

int renameat(int from_directory, const char *from, int to_directory, const char *to) {
    return POSIX(renameat, from_directory, from, to_directory, to);
}

int linkat(int target_directory, const char *target, int directory, const char *path, int flags) {
    return POSIX(linkat, target_directory, target, directory, path, flags);
}

ssize_t readlinkat(int directory, const char *path, char *text, size_t size) {
    return POSIX(readlinkat, directory, path, text, transfer_size(size));
}

/* Only the newer call takes flags. AT_EACCESS makes no difference while the effective user is the real one. */
int faccessat(int directory, const char *path, int uses, int flags) {
    if (flags == AT_EACCESS && getuid() == geteuid() && getgid() == getegid()) flags = 0;
    return flags ? POSIX(faccessat2, directory, path, uses, flags) : POSIX(faccessat, directory, path, uses);
}

/* Attributes */

int fchmod(int descriptor, mode_t mode) { return POSIX(fchmod, descriptor, mode); }
int fchown(int descriptor, uid_t user, gid_t group) { return POSIX(fchown, descriptor, user, group); }
int futimens(int descriptor, const struct timespec times[2]) { return descriptor < 0 ? fail_with(EBADF) : POSIX(utimensat, descriptor, NULL, times); }

/* The kernel's call always follows a link. So the file is first pinned with O_PATH, and then reached through /proc. */
int fchmodat(int directory, const char *path, mode_t mode, int flags) {
    if (!flags) return POSIX(fchmodat, directory, path, mode);
    if (flags != AT_SYMLINK_NOFOLLOW) return fail_with(EINVAL);
    int pinned = POSIX(openat, directory, path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (pinned < 0) return -1;
    struct stat status;
    char name[sizeof "/proc/self/fd/2147483647"];
    snprintf(name, sizeof name, "/proc/self/fd/%d", pinned);
    int result = fstat(pinned, &status) < 0 || S_ISLNK(status.st_mode) ? -ENOTSUP : LINUX(fchmodat, AT_FDCWD, name, mode);
    __system_close(pinned);
    return checked(result == -ENOENT ? -ENOTSUP : result);
}

int fchownat(int directory, const char *path, uid_t user, gid_t group, int flags) {
    return POSIX(fchownat, directory, path, user, group, flags);
}

int utimensat(int directory, const char *path, const struct timespec times[2], int flags) {
    return POSIX(utimensat, directory, path, times, flags);
}

/* Status */

/* Unlike `struct stat`, the kernel's `struct statx` is the same on every processor. */
struct statx {
    uint32_t mask, block_size;
    uint64_t attributes;
    uint32_t links, user, group;
    uint16_t mode;
    uint64_t inode, size, blocks, attribute_mask;
    struct moment { int64_t seconds; uint32_t nanoseconds, unused; } accessed, created, changed, modified;
    uint32_t special_major, special_minor, device_major, device_minor;
    uint64_t unused[14];
};

/* Returns whether the time fits. */
static int convert_time(const struct moment *moment, struct timespec *time) {
    *time = (struct timespec){moment->seconds, moment->nanoseconds};
    return time->tv_sec == moment->seconds;
}

int fstatat(int directory, const char *path, struct stat *result, int flags) {
    enum { BASIC_FIELDS = 0x7ff };
    struct statx found;
    if (POSIX(statx, directory, path, flags | AT_NO_AUTOMOUNT, BASIC_FIELDS, &found) < 0) return -1;
    *result = (struct stat){
        .st_dev = makedev(found.device_major, found.device_minor),
        .st_ino = found.inode,
        .st_mode = found.mode,
        .st_nlink = found.links,
        .st_uid = found.user,
        .st_gid = found.group,
        .st_rdev = makedev(found.special_major, found.special_minor),
        .st_size = found.size,
        .st_blksize = found.block_size,
        .st_blocks = found.blocks,
    };
    int fits = convert_time(&found.accessed, &result->st_atim) && convert_time(&found.modified, &result->st_mtim) &&
               convert_time(&found.changed, &result->st_ctim);
    return fits ? 0 : fail_with(EOVERFLOW);
}

int fstat(int descriptor, struct stat *result) {
    return descriptor < 0 ? fail_with(EBADF) : fstatat(descriptor, "", result, AT_EMPTY_PATH);
}

/* File systems */

/* A 32-bit kernel has calls of its own for 64-bit counts, which also take the record's size. */
#ifdef SYS_statfs64
#undef statfs64
#undef fstatfs64
#define STATFS(name, file, found) POSIX(name##64, file, sizeof *(found), found)
#else
#define STATFS(name, file, found) POSIX(name, file, found)
#endif

int statfs(const char *path, struct statfs *result) { return STATFS(statfs, path, result); }
int fstatfs(int descriptor, struct statfs *result) { return STATFS(fstatfs, descriptor, result); }

static int convert_file_system(const struct statfs *found, struct statvfs *result) {
    enum { FLAGS_ARE_VALID = 0x20 };
    *result = (struct statvfs){
        .f_bsize = found->f_bsize,
        .f_frsize = found->f_frsize ? found->f_frsize : found->f_bsize,
        .f_blocks = found->f_blocks,
        .f_bfree = found->f_bfree,
        .f_bavail = found->f_bavail,
        .f_files = found->f_files,
        .f_ffree = found->f_ffree,
        .f_favail = found->f_ffree,
        .f_fsid = (uint64_t)found->f_fsid.__val[1] << 32 | (unsigned)found->f_fsid.__val[0],
        .f_flag = found->f_flags & ~FLAGS_ARE_VALID,
        .f_namemax = found->f_namelen,
    };
    return 0;
}

int statvfs(const char *path, struct statvfs *result) {
    struct statfs found;
    return statfs(path, &found) < 0 ? -1 : convert_file_system(&found, result);
}

int fstatvfs(int descriptor, struct statvfs *result) {
    struct statfs found;
    return fstatfs(descriptor, &found) < 0 ? -1 : convert_file_system(&found, result);
}
