/*
 * All that the library asks of the machine under it. A target supplies these functions, in C or from its runtime.
 *
 * They follow the Linux calls of the same purpose, with Linux's flags and mode bits, and report a failure by
 * returning a negated Linux error number. A function never reports success for something that it did not do: one that
 * makes no sense on a machine returns -38 (ENOSYS). Only the functions that a program reaches are linked.
 *
 * `long long` has 64 bits. A path is zero-terminated bytes, usually UTF-8. A system that cannot express those bytes
 * returns -84 (EILSEQ). A path that ends in a slash must name a directory, or the result is -20 (ENOTDIR).
 */
#ifndef _SYSTEM_H
#define _SYSTEM_H

/* Part 1: what standard C needs */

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
 * Returns the lowest free descriptor. The flags are those of <fcntl.h>: O_WRONLY 01, O_RDWR 02, O_CREAT 0100,
 * O_EXCL 0200, O_TRUNC 01000, O_APPEND 02000, O_DSYNC 010000, O_DIRECTORY 0200000 and O_NOFOLLOW 0400000. Others may
 * be ignored. A directory can be opened for reading. A new file has `permissions`, less the creation mask, from the
 * moment that it exists.
 */
int __system_open(const char *path, int flags, int permissions);
int __system_close(int descriptor);

/*
 * Both may move less than `count`, and return how much they moved. Reading gives 0 at the end. Under O_APPEND, finding
 * the end and writing are one step. Writing to a pipe without a reader gives -32 (EPIPE); the library raises SIGPIPE.
 */
int __system_read(int descriptor, void *buffer, int count);
int __system_write(int descriptor, const void *buffer, int count);

/* Counts from the start (origin 0), the present position (1) or the end (2). Returns the position, or -29 on a pipe. */
long long __system_seek(int descriptor, long long offset, int origin);

/* Cuts the file, or extends it with zeros. The position stays. */
int __system_resize(int descriptor, long long size);

/* Waits until what was written is on the disk. */
int __system_synchronize(int descriptor);

/* Returns 1 or 0, or -9 (EBADF) if the descriptor is not open. */
int __system_is_terminal(int descriptor);

/* Files and directories */

/* The library passes it zeroed. The first four fields are required. */
struct __system_status {
    long long mode; /* permissions, with S_IFREG 0100000, S_IFDIR 0040000, S_IFLNK 0120000, S_IFCHR 0020000… */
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

/* Describes the file that `path` leads to or, when that is null, the one open as `descriptor`, whatever its name now. */
int __system_status(const char *path, int descriptor, struct __system_status *status);

/* Like `rmdir` if `is_directory`, otherwise like `unlink`, which refuses a directory with -21 and follows no link. */
int __system_remove(const char *path, int is_directory);

/* Replaces `to` if it exists. */
int __system_rename(const char *from, const char *to);

int __system_make_directory(const char *path, int permissions);

/*
 * Stores each entry as one unit for its kind (4 directory, 8 file, 10 link, 0 unknown), its name and a zero. "." and
 * ".." may be left out; the library adds them, and finds the inodes. Returns the length of the whole list; if that
 * exceeds `capacity`, the library asks again with more room.
 */
int __system_list_directory(const char *path, char *entries, int capacity);

/* Stores the absolute path and a zero, or returns -34 (ERANGE) if they do not fit. */
int __system_working_directory(char *path, int capacity);

/*
 * Part 2: what POSIX adds. `cLibrary('imported')` brings versions of these that fail, so a small system leaves them
 * out. A system that is built on `posixSystem` supplies them all.
 */

/* The process */

enum { SYSTEM_PROCESS, SYSTEM_PARENT_PROCESS, SYSTEM_USER, SYSTEM_GROUP };

/* Returns one of those numbers. */
int __system_identity(int which);

/* `umask`: sets the permission bits that new files and directories lack, and returns the earlier mask. */
int __system_set_creation_mask(int mask);

int __system_change_directory(const char *path);

/* Fills the whole buffer with bytes that are fit for keys. Returns 0. */
int __system_random(void *buffer, int count);

/* Descriptors */

/*
 * Makes another descriptor for the same open file, sharing its position and flags, and returns it. That is `number`,
 * closed first if need be, if `is_exact` (`dup2`), and otherwise the lowest free one from `number` up (F_DUPFD).
 */
int __system_duplicate(int descriptor, int number, int is_exact);

/* F_GETFL: returns the access mode, with O_APPEND if that is set. */
int __system_open_flags(int descriptor);

/* Turns O_APPEND on or off. */
int __system_set_appending(int descriptor, int appends);

/* Returns 1 if a read would not wait, and 0 if it would. */
int __system_can_read(int descriptor);

/* Stores the absolute path that an open directory has now, like `__system_working_directory`. Others give -20. */
int __system_directory_path(int descriptor, char *path, int capacity);

/* An advisory lock on a range of a file, which keeps other processes out. */
struct __system_lock {
    long long kind;   /* F_RDLCK 0, F_WRLCK 1 or F_UNLCK 2 */
    long long start;  /* from the start of the file; never negative */
    long long length; /* 0 reaches beyond any end; never negative */
};

enum { SYSTEM_LOCK_TEST, SYSTEM_LOCK_TRY, SYSTEM_LOCK_WAIT };

/*
 * F_GETLK, F_SETLK and F_SETLKW. TEST replaces `lock` with another process's lock that is in its way, or sets its kind
 * to F_UNLCK. TRY gives -11 (EAGAIN) where WAIT would wait. A process's own locks never conflict: a new one replaces
 * them over its range, and closing any descriptor of the file releases them all.
 */
int __system_lock(int descriptor, int action, struct __system_lock *lock);

/*
 * `flock`, with one of the same three kinds. This lock belongs to the open file, lasts until its last descriptor is
 * closed, and has nothing to do with the locks on ranges.
 */
int __system_lock_file(int descriptor, int kind, int waits);

/* Files and directories */

/* `lstat`: like `__system_status`, but a symbolic link is itself described. */
int __system_link_status(const char *path, struct __system_status *status);

/* `readlink`: stores what fits of the link's text, without a zero, and returns how much. Others give -22 (EINVAL). */
int __system_read_link(const char *path, char *text, int capacity);

/* Makes `path` a symbolic link with the text `target`, or else another name for the file `target`. */
int __system_make_link(const char *target, const char *path, int is_symbolic);

/* `access`: `uses` combines R_OK 4, W_OK 2 and X_OK 1. */
int __system_access(const char *path, int uses);

/* The next three change the file at `path` or, when that is null, the one open as `descriptor`. */

int __system_set_permissions(const char *path, int descriptor, int permissions);

/* A number of -1 stays as it is. */
int __system_set_owner(const char *path, int descriptor, int follows_link, int user, int group);

#define SYSTEM_TIME_UNCHANGED (-0x7fffffffffffffffLL - 1)

/* Each time is nanoseconds since 1970, or SYSTEM_TIME_UNCHANGED. */
int __system_set_times(const char *path, int descriptor, int follows_link, long long accessed, long long modified);

#endif
