/*
 * All that the library asks of the machine under it. A target supplies these functions, in C or from its runtime.
 *
 * They follow the Linux calls of the same purpose, with Linux's flags and mode bits, and report a failure by
 * returning a negated Linux error number. One that makes no sense on a machine returns -38 (ENOSYS). Only those that
 * a program reaches are linked. `long long` has 64 bits, and paths are zero-terminated UTF-8.
 */
#ifndef _SYSTEM_H
#define _SYSTEM_H

/* The process */

_Noreturn void __system_exit(int status);

/* Ends the process as an uncaught signal does: 6 is `abort`, and a shell would report 128 + signal. */
_Noreturn void __system_kill(int signal);

/*
 * Gives `size` more units of zeroed memory, aligned to 16, or a null pointer. `size` is a multiple of 4096.
 * The heap wastes least when each piece follows the last.
 */
void *__system_extend_heap(__SIZE_TYPE__ size);

/* Time, in nanoseconds */

enum { SYSTEM_CLOCK_SINCE_1970, SYSTEM_CLOCK_MONOTONIC, SYSTEM_CLOCK_PROCESSOR };

long long __system_clock(int clock);
int __system_sleep(long long nanoseconds);

/* Descriptors, of which 0, 1 and 2 are open from the start */

/*
 * The flags that matter are O_WRONLY 01, O_RDWR 02, O_CREAT 0100, O_EXCL 0200, O_TRUNC 01000 and O_APPEND 02000.
 * Others, and `permissions`, may be ignored. Returns the lowest free descriptor.
 */
int __system_open(const char *path, int flags, int permissions);
int __system_close(int descriptor);

/* Both may move less than `count`, and return how much they moved. Reading gives 0 at the end. */
int __system_read(int descriptor, void *buffer, int count);
int __system_write(int descriptor, const void *buffer, int count);

/* Counts from the start (origin 0), the present position (1) or the end (2). Returns the position, or -29 on a pipe. */
long long __system_seek(int descriptor, long long offset, int origin);

/* Cuts the file, or extends it with zeros. The position stays. */
int __system_resize(int descriptor, long long size);

/* Waits until what was written is on the disk. */
int __system_synchronize(int descriptor);

/* Returns 1 or 0. */
int __system_is_terminal(int descriptor);

/* Files and directories */

/* It arrives zeroed. The first four fields are required. */
struct __system_status {
    long long mode; /* permissions, with 0100000 for a file, 0040000 for a directory or 0020000 for a stream */
    long long size;
    long long modified; /* nanoseconds since 1970 */
    long long inode;    /* equal for one file however it is reached, different for two */
    long long device;
    long long links;
    long long user;
    long long group;
    long long accessed;
    long long changed;
};

/* Describes the file at `path` or, when that is null, the one open as `descriptor`. */
int __system_status(const char *path, int descriptor, struct __system_status *status);

/* Like `rmdir` if `is_directory`, otherwise like `unlink`, which refuses a directory with -21. */
int __system_remove(const char *path, int is_directory);

/* Replaces `to` if it exists. */
int __system_rename(const char *from, const char *to);

int __system_make_directory(const char *path, int permissions);

/*
 * Stores each entry as one unit for its kind (4 directory, 8 file, 0 unknown), its name and a zero. Returns the length
 * of the whole list; if that exceeds `capacity`, the library asks again with more room.
 */
int __system_list_directory(const char *path, char *entries, int capacity);

/* Stores the absolute path and a zero, or returns -34 if they do not fit. */
int __system_working_directory(char *path, int capacity);

#endif
