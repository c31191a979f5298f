/* The POSIX calls that go beyond the system layer. */
#include "../../../source/posix/status.h"
#include "../call.h"
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <unistd.h>

/* Descriptors */

ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset) {
    return checked(LINUX(PREAD64, descriptor, buffer, transfer_size(size), offset, HIGH_HALF(offset)));
}

ssize_t pwrite(int descriptor, const void *buffer, size_t size, off_t offset) {
    return checked(LINUX(PWRITE64, descriptor, buffer, transfer_size(size), offset, HIGH_HALF(offset)));
}

int dup(int descriptor) { return checked(LINUX(DUP, descriptor)); }
int dup2(int descriptor, int copy) { return checked(LINUX(DUP2, descriptor, copy)); }
int pipe(int ends[2]) { return checked(LINUX(PIPE, ends)); }

int fcntl(int descriptor, int command, ...) {
    /* On x86-32 the commands for locks with 64-bit offsets have numbers of their own. */
    enum { TO_LARGE_LOCKS = BY_WIDTH(0, 7) };
    va_list rest;
    va_start(rest, command);
    long argument = va_arg(rest, long);
    va_end(rest);
    if (command >= F_GETLK && command <= F_SETLKW) command += TO_LARGE_LOCKS;
    return checked(LINUX(FCNTL, descriptor, command, argument));
}

int ioctl(int descriptor, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    return checked(LINUX(IOCTL, descriptor, request, argument));
}

/* Files */

int lstat(const char *path, struct stat *result) {
    struct __system_status status;
    return __convert_status(__linux_status(path, -1, 0, &status), &status, result);
}

int access(const char *path, int uses) { return checked(LINUX(ACCESS, path, uses)); }
int chdir(const char *path) { return checked(LINUX(CHDIR, path)); }
int link(const char *target, const char *path) { return checked(LINUX(LINK, target, path)); }
int symlink(const char *target, const char *path) { return checked(LINUX(SYMLINK, target, path)); }
ssize_t readlink(const char *path, char *target, size_t size) { return checked(LINUX(READLINK, path, target, size)); }
int chmod(const char *path, mode_t mode) { return checked(LINUX(CHMOD, path, mode)); }
int fchmod(int descriptor, mode_t mode) { return checked(LINUX(FCHMOD, descriptor, mode)); }
int chown(const char *path, uid_t user, gid_t group) { return checked(LINUX(CHOWN, path, user, group)); }
int fchown(int descriptor, uid_t user, gid_t group) { return checked(LINUX(FCHOWN, descriptor, user, group)); }
int utimes(const char *path, const struct timeval moments[2]) { return checked(LINUX(UTIMES, path, moments)); }
mode_t umask(mode_t mask) { return LINUX(UMASK, mask); }

/* Memory */

static void *checked_address(long result) { return (void *)(is_error(result) ? fail_with(-result) : result); }

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset) {
    if (offset % 4096) return checked_address(-EINVAL);
    return checked_address(LINUX(MMAP, address, size, protection, flags, descriptor, BY_WIDTH(offset, offset >> 12)));
}

void *mremap(void *address, size_t size, size_t new_size, int flags, ...) {
    return checked_address(flags & ~MREMAP_MAYMOVE ? -EINVAL : LINUX(MREMAP, address, size, new_size, flags));
}

int munmap(void *address, size_t size) { return checked(LINUX(MUNMAP, address, size)); }
int mprotect(void *address, size_t size, int protection) { return checked(LINUX(MPROTECT, address, size, protection)); }
int msync(void *address, size_t size, int flags) { return checked(LINUX(MSYNC, address, size, flags)); }

/* The process */

pid_t getpid(void) { return LINUX(GETPID); }
pid_t getppid(void) { return LINUX(GETPPID); }
uid_t getuid(void) { return LINUX(GETUID); }
uid_t geteuid(void) { return LINUX(GETEUID); }
gid_t getgid(void) { return LINUX(GETGID); }
gid_t getegid(void) { return LINUX(GETEGID); }
int kill(pid_t process, int number) { return checked(LINUX(KILL, process, number)); }
unsigned alarm(unsigned seconds) { return LINUX(ALARM, seconds); }
int pause(void) { return checked(LINUX(PAUSE)); }
int getrusage(int whose, struct rusage *usage) { return checked(LINUX(GETRUSAGE, whose, usage)); }
clock_t times(struct tms *usage) { return LINUX(TIMES, usage); }
