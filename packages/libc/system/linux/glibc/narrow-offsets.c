/*
 * On 32-bit Linux, an object compiled with glibc's headers and without _FILE_OFFSET_BITS=64 has 32-bit offsets and
 * inode numbers, and calls these symbols. A result that does not fit is EOVERFLOW.
 */
#if __SIZEOF_LONG__ == 4
#include "../../../source/process/result.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Starts the definition of the symbol `name`, which in our headers would mean `name64`. */
#define NARROW(type, name, ...)                       \
    type narrow_##name(__VA_ARGS__) __asm__(#name); \
    type narrow_##name(__VA_ARGS__)

static long narrowed(off_t offset) { return offset == (long)offset ? offset : fail_with(EOVERFLOW); }

NARROW(long, lseek, int descriptor, long offset, int origin) { return narrowed(lseek(descriptor, offset, origin)); }
NARROW(ssize_t, pread, int descriptor, void *data, size_t size, long offset) { return pread(descriptor, data, size, offset); }
NARROW(ssize_t, pwrite, int descriptor, void *data, size_t size, long offset) { return pwrite(descriptor, data, size, offset); }
NARROW(int, truncate, const char *path, long size) { return truncate(path, size); }
NARROW(int, ftruncate, int descriptor, long size) { return ftruncate(descriptor, size); }
NARROW(int, lockf, int descriptor, int command, long length) { return lockf(descriptor, command, length); }
NARROW(int, fseeko, FILE *stream, long offset, int origin) { return fseeko(stream, offset, origin); }
NARROW(long, ftello, FILE *stream) { return narrowed(ftello(stream)); }
NARROW(int, fgetpos, FILE *stream, long *position) { return (*position = ftell(stream)) < 0 ? -1 : 0; }
NARROW(int, fsetpos, FILE *stream, const long *position) { return fseek(stream, *position, SEEK_SET); }

NARROW(void *, mmap, void *address, size_t size, int protection, int flags, int descriptor, unsigned long offset) {
    return mmap(address, size, protection, flags, descriptor, offset);
}

/* Limits */

static unsigned long narrow_limit(rlim_t limit) { return limit == (unsigned long)limit ? limit : -1UL; }
static rlim_t wide_limit(unsigned long limit) { return limit == -1UL ? RLIM_INFINITY : limit; }

NARROW(int, getrlimit, int resource, unsigned long limits[2]) {
    struct rlimit wide;
    if (getrlimit(resource, &wide) < 0) return -1;
    limits[0] = narrow_limit(wide.rlim_cur);
    limits[1] = narrow_limit(wide.rlim_max);
    return 0;
}

NARROW(int, setrlimit, int resource, const unsigned long limits[2]) {
    return setrlimit(resource, &(struct rlimit){wide_limit(limits[0]), wide_limit(limits[1])});
}

/* Status */

struct narrow_stat {
    dev_t device;
    unsigned padding, inode, mode, links, user, group;
    dev_t special;
    unsigned more_padding;
    long size, block_size, blocks;
    struct timespec accessed, modified, changed;
    unsigned long reserved[2];
};

static int narrow_status(const struct stat *wide, struct narrow_stat *result) {
    *result = (struct narrow_stat){
        wide->st_dev, 0, wide->st_ino, wide->st_mode, wide->st_nlink, wide->st_uid, wide->st_gid, wide->st_rdev, 0,
        wide->st_size, wide->st_blksize, wide->st_blocks, wide->st_atim, wide->st_mtim, wide->st_ctim,
    };
    int fits = result->inode == wide->st_ino && result->size == wide->st_size && result->blocks == wide->st_blocks;
    return fits ? 0 : fail_with(EOVERFLOW);
}

NARROW(int, fstatat, int directory, const char *path, struct narrow_stat *result, int flags) {
    struct stat wide;
    return fstatat(directory, path, &wide, flags) < 0 ? -1 : narrow_status(&wide, result);
}

NARROW(int, fstat, int descriptor, struct narrow_stat *result) {
    struct stat wide;
    return fstat(descriptor, &wide) < 0 ? -1 : narrow_status(&wide, result);
}

NARROW(int, stat, const char *path, struct narrow_stat *result) { return narrow_fstatat(AT_FDCWD, path, result, 0); }

NARROW(int, lstat, const char *path, struct narrow_stat *result) {
    return narrow_fstatat(AT_FDCWD, path, result, AT_SYMLINK_NOFOLLOW);
}

/* Directories */

struct narrow_dirent {
    unsigned long inode;
    long position;
    unsigned short size;
    unsigned char type;
    char name[256];
};

/* The fields from `d_reclen` on are alike in both records, so the narrow one is made inside the wide one. */
NARROW(struct narrow_dirent *, readdir, DIR *directory) {
    struct dirent *wide = readdir(directory);
    if (!wide) return NULL;
    unsigned long head[] = {wide->d_ino, wide->d_off};
    if (head[0] != wide->d_ino) return fail_with(EOVERFLOW), NULL;
    return memcpy(&wide->d_off, head, sizeof head);
}
#endif
