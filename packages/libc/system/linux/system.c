/* The functions of system.h that the portable code calls. The POSIX calls go to the kernel directly. */
#include "../../source/memory/pages.h"
#include "call.h"
#include <fcntl.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <termios.h>
#include <time.h>

#define BILLION 1000000000LL

long __linux_result(long result) { return is_error(result) ? fail_with(-result) : result; }

void __system_exit(int status) {
    for (;;) LINUX(exit_group, status);
}

void *__system_extend_heap(size_t size) {
    /* The program may have moved the end itself, with `sbrk`. */
    uintptr_t end = (LINUX(brk, 0) + 4095UL) & -4096UL;
    if (end + size > end && (uintptr_t)LINUX(brk, end + size) == end + size) return (void *)end;
    long mapped = LINUX(mmap, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return is_error(mapped) ? NULL : (void *)mapped;
}

int __discard_pages(void *start, size_t size) { return LINUX(madvise, start, size, MADV_DONTNEED) == 0; }

/* The system layer's clocks have Linux's numbers. */
long long __system_clock(int clock) {
    struct timespec now;
    long result = LINUX(clock_gettime, clock, &now);
    return result < 0 ? result : now.tv_sec * BILLION + now.tv_nsec;
}

int __system_random(void *buffer, int count) {
    for (int done = 0; done < count;) {
        int result = LINUX(getrandom, (char *)buffer + done, count - done);
        if (result >= 0) done += result;
        else if (result != -EINTR) return result;
    }
    return 0;
}

/* Descriptors */

int __open_file(const char *path, int flags, int permissions) {
    return LINUX(openat, AT_FDCWD, path, flags | LARGE_FILE_FLAG, permissions);
}

int __write_file(int descriptor, const void *buffer, int count) { return LINUX(write, descriptor, buffer, count); }

int __system_open(const char *, int, int) __attribute__((alias("__open_file")));
int __system_write(int, const void *, int) __attribute__((alias("__write_file")));

int __system_close(int descriptor) { return LINUX(close, descriptor); }
int __system_read(int descriptor, void *buffer, int count) { return LINUX(read, descriptor, buffer, count); }
long long __system_seek(int descriptor, long long offset, int origin) { return seek_descriptor(descriptor, offset, origin); }
int __system_resize(int descriptor, long long size) { return LINUX(ftruncate, descriptor, OFFSET(size)); }
int __system_synchronize(int descriptor) { return LINUX(fsync, descriptor); }
int __system_open_flags(int descriptor) { return LINUX(fcntl, descriptor, F_GETFL); }

int __system_is_terminal(int descriptor) {
    struct termios settings;
    int result = LINUX(ioctl, descriptor, TCGETS, &settings);
    return result == -EBADF ? result : result == 0;
}

int __system_duplicate(int descriptor, int number, int is_exact) {
    return is_exact ? LINUX(dup3, descriptor, number, 0) : LINUX(fcntl, descriptor, F_DUPFD, number);
}

int __system_set_appending(int descriptor, int appends) {
    int flags = __system_open_flags(descriptor);
    return flags < 0 ? flags : LINUX(fcntl, descriptor, F_SETFL, appends ? flags | O_APPEND : flags & ~O_APPEND);
}

/* Files */

int __system_remove(const char *path, int is_directory) {
    return LINUX(unlinkat, AT_FDCWD, path, is_directory ? AT_REMOVEDIR : 0);
}

int __system_rename(const char *from, const char *to) { return LINUX(renameat, AT_FDCWD, from, AT_FDCWD, to); }
int __system_access(const char *path, int uses) { return LINUX(faccessat, AT_FDCWD, path, uses); }

/* For a directory outside the process's root, the kernel gives a text that is not a path. */
int __system_working_directory(char *path, int capacity) {
    int result = LINUX(getcwd, path, capacity);
    return result >= 0 && *path != '/' ? -ENOENT : result;
}
