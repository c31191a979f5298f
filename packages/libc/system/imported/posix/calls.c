/* The POSIX calls that go beyond the system layer, as far as they can be made from it. The rest fail with ENOSYS. */
#include "../../../source/process/result.h"
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

/* Descriptors */

static int transfer_at(int descriptor, void *buffer, size_t size, off_t offset, int writes) {
    long long home = __system_seek(descriptor, 0, SEEK_CUR);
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

/* Locks are between processes, and a lone one is granted every lock. They do not keep other programs out. */
int fcntl(int descriptor, int command, ...) {
    if (command == F_GETLK) {
        va_list rest;
        va_start(rest, command);
        va_arg(rest, struct flock *)->l_type = F_UNLCK;
        va_end(rest);
    }
    int is_lock = command >= F_GETLK && command <= F_SETLKW;
    return is_lock || command == F_GETFD || command == F_SETFD ? 0 : fail_with(ENOSYS);
}

int ioctl(int descriptor, unsigned long request, ...) { return fail_with(ENOTTY); }
int dup(int descriptor) { return fail_with(ENOSYS); }
int dup2(int descriptor, int copy) { return fail_with(ENOSYS); }
int pipe(int ends[2]) { return fail_with(ENOSYS); }

/* Files, among which no link shows */

int access(const char *path, int uses) {
    struct __system_status status = {0};
    if (checked(__system_status(path, -1, &status)) < 0) return -1;
    return (status.mode >> 6 & uses) == uses ? 0 : fail_with(EACCES);
}

int lstat(const char *path, struct stat *result) { return stat(path, result); }
ssize_t readlink(const char *path, char *target, size_t size) { return access(path, F_OK) < 0 ? -1 : fail_with(EINVAL); }
int link(const char *target, const char *path) { return fail_with(ENOSYS); }
int symlink(const char *target, const char *path) { return fail_with(ENOSYS); }
int chdir(const char *path) { return fail_with(ENOSYS); }
int chmod(const char *path, mode_t mode) { return fail_with(ENOSYS); }
int fchmod(int descriptor, mode_t mode) { return fail_with(ENOSYS); }
int chown(const char *path, uid_t user, gid_t group) { return fail_with(ENOSYS); }
int fchown(int descriptor, uid_t user, gid_t group) { return fail_with(ENOSYS); }
int utimes(const char *path, const struct timeval moments[2]) { return fail_with(ENOSYS); }
mode_t umask(mode_t mask) { return 022; }

/* Memory. A mapping is a block of the heap, so it is private, and is unmapped whole or not at all. */

struct mapping {
    char *memory;
    size_t size;
    struct mapping *next;
};

static struct mapping *mappings;

static int load(char *memory, size_t size, int descriptor, off_t offset) {
    for (int count; size; memory += count, size -= count, offset += count) {
        if ((count = transfer_at(descriptor, memory, size, offset, 0)) <= 0) return count;
    }
    return 0;
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset) {
    int is_file = !(flags & MAP_ANONYMOUS);
    if (flags & MAP_FIXED || (is_file && flags & MAP_SHARED)) return fail_with(ENODEV), MAP_FAILED;
    size_t rounded = (size + 4095) & -4096;
    if (rounded == 0) return fail_with(size ? ENOMEM : EINVAL), MAP_FAILED;
    char *memory = aligned_alloc(4096, rounded + sizeof(struct mapping));
    if (!memory) return MAP_FAILED;
    memset(memory, 0, rounded);
    if (is_file && load(memory, size, descriptor, offset) < 0) return free(memory), MAP_FAILED;
    struct mapping *mapping = (struct mapping *)(memory + rounded);
    *mapping = (struct mapping){memory, size, mappings};
    mappings = mapping;
    return memory;
}

int munmap(void *address, size_t size) {
    struct mapping **link = &mappings;
    while (*link && (*link)->memory != address) link = &(*link)->next;
    if (*link && size >= (*link)->size) {
        *link = (*link)->next;
        free(address);
    }
    return 0;
}

void *mremap(void *address, size_t size, size_t new_size, int flags, ...) { return fail_with(ENOSYS), MAP_FAILED; }
int mprotect(void *address, size_t size, int protection) { return fail_with(ENOSYS); }
int msync(void *address, size_t size, int flags) { return 0; }
