#include "call.h"
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#define BILLION 1000000000LL

void __system_exit(int status) {
    for (;;) LINUX(EXIT_GROUP, status);
}

void *__system_extend_heap(size_t size) {
    static uintptr_t end;
    if (!end) end = (LINUX(BRK, 0) + 4095UL) & -4096UL;
    if (end + size > end && (uintptr_t)LINUX(BRK, end + size) == end + size) return (void *)((end += size) - size);
    long mapped = LINUX(MMAP, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return is_error(mapped) ? NULL : (void *)mapped;
}

/* The system layer's clocks have Linux's numbers. */
long long __system_clock(int clock) {
    struct timespec now;
    long result = LINUX(CLOCK_GETTIME, clock, &now);
    return result < 0 ? result : now.tv_sec * BILLION + now.tv_nsec;
}

int __system_sleep(long long nanoseconds) {
    struct timespec duration = {nanoseconds / BILLION, nanoseconds % BILLION};
    return LINUX(NANOSLEEP, &duration);
}

int __system_open(const char *path, int flags, int permissions) {
    enum { LARGE_FILE = BY_WIDTH(0, 0100000) };
    return LINUX(OPEN, path, flags | LARGE_FILE, permissions);
}

int __system_close(int descriptor) { return LINUX(CLOSE, descriptor); }
int __system_read(int descriptor, void *buffer, int count) { return LINUX(READ, descriptor, buffer, count); }
int __system_write(int descriptor, const void *buffer, int count) { return LINUX(WRITE, descriptor, buffer, count); }
int __system_resize(int descriptor, long long size) { return LINUX(FTRUNCATE, descriptor, size, HIGH_HALF(size)); }
int __system_synchronize(int descriptor) { return LINUX(FSYNC, descriptor); }

long long __system_seek(int descriptor, long long offset, int origin) {
    if (sizeof(long) == 8) return LINUX(LSEEK, descriptor, offset, origin);
    long long position;
    long result = LINUX(LSEEK, descriptor, offset >> 32, offset, &position, origin);
    return result < 0 ? result : position;
}

int __system_is_terminal(int descriptor) {
    enum { GET_TERMINAL_SETTINGS = 0x5401 };
    char settings[64];
    return LINUX(IOCTL, descriptor, GET_TERMINAL_SETTINGS, settings) == 0;
}

/* Unlike `struct stat`, the kernel's `struct statx` is the same on both machines. */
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

static long long nanoseconds_of(const struct moment *moment) { return moment->seconds * BILLION + moment->nanoseconds; }

int __linux_status(const char *path, int descriptor, int follows_links, struct __system_status *status) {
    enum { WORKING_DIRECTORY = -100, NO_FOLLOW = 0x100, EMPTY_PATH = 0x1000, BASIC_FIELDS = 0x7ff };
    if (!path && descriptor < 0) return -EBADF;
    struct statx found;
    int flags = (path ? 0 : EMPTY_PATH) | (follows_links ? 0 : NO_FOLLOW);
    int result = LINUX(STATX, path ? WORKING_DIRECTORY : descriptor, path ? path : "", flags, BASIC_FIELDS, &found);
    if (result < 0) return result;
    status->mode = found.mode;
    status->size = found.size;
    status->inode = found.inode;
    status->device = (long long)found.device_major << 32 | found.device_minor;
    status->links = found.links;
    status->user = found.user;
    status->group = found.group;
    status->modified = nanoseconds_of(&found.modified);
    status->accessed = nanoseconds_of(&found.accessed);
    status->changed = nanoseconds_of(&found.changed);
    return 0;
}

int __system_status(const char *path, int descriptor, struct __system_status *status) {
    return __linux_status(path, descriptor, 1, status);
}

int __system_remove(const char *path, int is_directory) { return is_directory ? LINUX(RMDIR, path) : LINUX(UNLINK, path); }
int __system_rename(const char *from, const char *to) { return LINUX(RENAME, from, to); }
int __system_make_directory(const char *path, int permissions) { return LINUX(MKDIR, path, permissions); }

int __system_list_directory(const char *path, char *entries, int capacity) {
    struct record { uint64_t inode, next; uint16_t size; char kind, name[]; };
    int descriptor = __system_open(path, O_RDONLY | O_DIRECTORY, 0), length = 0, count;
    if (descriptor < 0) return descriptor;
    _Alignas(struct record) char records[4096];
    while ((count = LINUX(GETDENTS64, descriptor, records, sizeof records)) > 0) {
        for (char *next = records; next < records + count; next += ((struct record *)next)->size) {
            struct record *record = (struct record *)next;
            int size = strlen(record->name) + 2;
            if (length + size <= capacity) {
                entries[length] = record->kind;
                strcpy(entries + length + 1, record->name);
            }
            length += size;
        }
    }
    __system_close(descriptor);
    return count < 0 ? count : length;
}

int __system_working_directory(char *path, int capacity) { return LINUX(GETCWD, path, capacity); }
