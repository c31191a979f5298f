/*
 * Making Linux's system calls. The library keeps to those that every processor's kernel has, such as `openat` and
 * `clone` rather than `open` and `fork`. What differs between processors is in processor.h.
 */
#ifndef CALL_H
#define CALL_H

#include "../../source/process/lock.h"
#include "../../source/process/result.h"
#include <sys/syscall.h>

/* The backend's runtime supplies this. */
long __linux_call(long number, long a, long b, long c, long d, long e, long f);

/* LINUX(name, arguments...) makes a call with up to six arguments, and gives the kernel's result. */
#define LINUX(...) LINUX_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define LINUX_PADDED(name, a, b, c, d, e, f, ...) \
    __linux_call(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* Like LINUX, but a failure sets errno and gives -1. */
#define POSIX(...) __linux_result(LINUX(__VA_ARGS__))
long __linux_result(long result);

/* Like POSIX, for a call that may block and is a cancellation point. */
#define BLOCKING(...) __linux_result(CANCELLABLE(LINUX(__VA_ARGS__)))

/* Results from -4095 to -1 are errors. An address may be any other negative number. */
static inline int is_error(long result) { return (unsigned long)result > -4096UL; }

/* The kernel's signal sets have 64 bits. */
enum { SIGNAL_SET_SIZE = 8 };

#include "processor.h"

#endif
