/* Mapping memory. */
#include "../call.h"
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset) {
    off_t units = offset / MAP_OFFSET_UNIT;
    if (offset % MAP_OFFSET_UNIT || units != (long)units) return fail_with(EINVAL), MAP_FAILED;
    return (void *)POSIX(mmap, address, size, protection, flags, descriptor, units);
}

void *mremap(void *address, size_t size, size_t new_size, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    void *destination = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    return (void *)POSIX(mremap, address, size, new_size, flags, destination);
}

int munmap(void *address, size_t size) { return POSIX(munmap, address, size); }
int mprotect(void *address, size_t size, int protection) { return POSIX(mprotect, address, size, protection); }
int msync(void *address, size_t size, int flags) { return POSIX(msync, address, size, flags); }
int madvise(void *address, size_t size, int advice) { return POSIX(madvise, address, size, advice); }
int mincore(void *address, size_t size, unsigned char *pages) { return POSIX(mincore, address, size, pages); }
int mlock(const void *address, size_t size) { return POSIX(mlock, address, size); }
int munlock(const void *address, size_t size) { return POSIX(munlock, address, size); }
int mlockall(int flags) { return POSIX(mlockall, flags); }
int munlockall(void) { return POSIX(munlockall); }
int memfd_create(const char *name, unsigned flags) { return POSIX(memfd_create, name, flags); }

/* The kernel gives the end of the data segment, whether it has moved it or not. */
int brk(void *end) { return LINUX(brk, end) == (long)end ? 0 : fail_with(ENOMEM); }

void *sbrk(intptr_t change) {
    char *end = (char *)LINUX(brk, 0);
    return change && brk(end + change) < 0 ? (void *)-1 : end;
}

/* POSIX's DONTNEED is only a hint, whereas Linux's throws the contents away. */
int posix_madvise(void *address, size_t size, int advice) {
    return advice == POSIX_MADV_DONTNEED ? 0 : -LINUX(madvise, address, size, advice);
}

/* A shared memory object is a file in this directory. */
#define SHARED_DIRECTORY "/dev/shm/"

typedef char shared_path[sizeof SHARED_DIRECTORY + NAME_MAX];

static int locate_shared(const char *name, shared_path path) {
    name += strspn(name, "/");
    if (!*name || strchr(name, '/')) return fail_with(EINVAL);
    if (strlen(name) > NAME_MAX) return fail_with(ENAMETOOLONG);
    strcat(strcpy(path, SHARED_DIRECTORY), name);
    return 0;
}

int shm_open(const char *name, int flags, mode_t mode) {
    shared_path path;
    return locate_shared(name, path) < 0 ? -1 : checked(__open_file(path, flags | O_NOFOLLOW | O_CLOEXEC, mode));
}

int shm_unlink(const char *name) {
    shared_path path;
    return locate_shared(name, path) < 0 ? -1 : checked(__system_remove(path, 0));
}
