#ifndef CALL_H
#define CALL_H

#include "../../source/process/result.h"

/* The backend's runtime supplies this. */
long __linux_call(long number, long a, long b, long c, long d, long e, long f);

#if __SIZEOF_POINTER__ == 8
#define BY_WIDTH(wide, narrow) wide
#else
#define BY_WIDTH(wide, narrow) narrow
#endif

/* On x86-32 these are the variants with 64-bit offsets and 32-bit owners: _llseek, mmap2, fcntl64 and so on. */
enum {
    CALL_READ = BY_WIDTH(0, 3),
    CALL_WRITE = BY_WIDTH(1, 4),
    CALL_OPEN = BY_WIDTH(2, 5),
    CALL_CLOSE = BY_WIDTH(3, 6),
    CALL_LSEEK = BY_WIDTH(8, 140),
    CALL_MMAP = BY_WIDTH(9, 192),
    CALL_MPROTECT = BY_WIDTH(10, 125),
    CALL_MUNMAP = BY_WIDTH(11, 91),
    CALL_BRK = BY_WIDTH(12, 45),
    CALL_RT_SIGACTION = BY_WIDTH(13, 174),
    CALL_RT_SIGPROCMASK = BY_WIDTH(14, 175),
    CALL_IOCTL = BY_WIDTH(16, 54),
    CALL_PREAD64 = BY_WIDTH(17, 180),
    CALL_PWRITE64 = BY_WIDTH(18, 181),
    CALL_ACCESS = BY_WIDTH(21, 33),
    CALL_PIPE = BY_WIDTH(22, 42),
    CALL_MREMAP = BY_WIDTH(25, 163),
    CALL_MSYNC = BY_WIDTH(26, 144),
    CALL_DUP = BY_WIDTH(32, 41),
    CALL_DUP2 = BY_WIDTH(33, 63),
    CALL_PAUSE = BY_WIDTH(34, 29),
    CALL_NANOSLEEP = BY_WIDTH(35, 162),
    CALL_ALARM = BY_WIDTH(37, 27),
    CALL_GETPID = BY_WIDTH(39, 20),
    CALL_FORK = BY_WIDTH(57, 2),
    CALL_EXECVE = BY_WIDTH(59, 11),
    CALL_WAIT4 = BY_WIDTH(61, 114),
    CALL_KILL = BY_WIDTH(62, 37),
    CALL_FCNTL = BY_WIDTH(72, 221),
    CALL_FSYNC = BY_WIDTH(74, 118),
    CALL_FTRUNCATE = BY_WIDTH(77, 194),
    CALL_GETCWD = BY_WIDTH(79, 183),
    CALL_CHDIR = BY_WIDTH(80, 12),
    CALL_RENAME = BY_WIDTH(82, 38),
    CALL_MKDIR = BY_WIDTH(83, 39),
    CALL_RMDIR = BY_WIDTH(84, 40),
    CALL_LINK = BY_WIDTH(86, 9),
    CALL_UNLINK = BY_WIDTH(87, 10),
    CALL_SYMLINK = BY_WIDTH(88, 83),
    CALL_READLINK = BY_WIDTH(89, 85),
    CALL_CHMOD = BY_WIDTH(90, 15),
    CALL_FCHMOD = BY_WIDTH(91, 94),
    CALL_CHOWN = BY_WIDTH(92, 212),
    CALL_FCHOWN = BY_WIDTH(93, 207),
    CALL_UMASK = BY_WIDTH(95, 60),
    CALL_GETRUSAGE = BY_WIDTH(98, 77),
    CALL_TIMES = BY_WIDTH(100, 43),
    CALL_GETUID = BY_WIDTH(102, 199),
    CALL_GETGID = BY_WIDTH(104, 200),
    CALL_GETEUID = BY_WIDTH(107, 201),
    CALL_GETEGID = BY_WIDTH(108, 202),
    CALL_GETPPID = BY_WIDTH(110, 64),
    CALL_GETDENTS64 = BY_WIDTH(217, 220),
    CALL_CLOCK_GETTIME = BY_WIDTH(228, 265),
    CALL_EXIT_GROUP = BY_WIDTH(231, 252),
    CALL_UTIMES = BY_WIDTH(235, 271),
    CALL_STATX = BY_WIDTH(332, 383),
};

/* LINUX(NAME, arguments...) makes a call with up to six arguments. */
#define LINUX(...) LINUX_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define LINUX_PADDED(name, a, b, c, d, e, f, ...) \
    __linux_call(CALL_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* A 64-bit argument takes two places on x86-32, the low half first. On x86-64 the second is ignored. */
#define HIGH_HALF(value) BY_WIDTH(0, (value) >> 32)

/* Results from -4095 to -1 are errors. An address may be any other negative number. */
static inline int is_error(long result) { return (unsigned long)result > -4096UL; }

/* `__system_status`, which may also describe a symbolic link itself. */
int __linux_status(const char *path, int descriptor, int follows_links, struct __system_status *status);

#endif
