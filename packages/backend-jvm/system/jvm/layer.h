/*
 * The system layer of a JAR, written over java.nio. This header has what its files share.
 *
 * As in system.h, a function that can fail returns a negated error number. One that also gives a Java object returns a
 * local handle, which is never negative, so `if (path < 0) return path` passes a failure on.
 */
#ifndef LAYER_H
#define LAYER_H

#include "../system.h"
#include "jdk.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>
#include <sys/stat.h>

/* errors.c */

/* The negated error number for what the latest `try` import threw, or 0 if it threw nothing. */
int __jvm_failure(void);

/* The same for a channel's or a stream's exception. It knows fewer errors, which keeps small programs small. */
int __jvm_transfer_failure(void);

/* Gives the result of a `try` import, or the failure. */
static inline long long or_failure(long long result) {
    int failure = __jvm_failure();
    return failure ? failure : result;
}

/* descriptors.c */

/* An open file description, which several descriptors may share. Its handles are kept ones. */
struct open_file {
    int descriptor_count;
    int flags;
    /* For a standard stream, a FileInputStream or FileOutputStream. Other files have only channels. */
    java_object stream;
    /* Java cannot both read and append through one channel, so a file may have either of these or both. */
    java_object channel, appender;
    /* The Path at which the file was last seen, and its status then. */
    java_object path;
    struct __system_status status;
    /* Where a regular file is read and written next. For a stream or a device, the host keeps the position. */
    long long position;
    /* A FutureTask that is reading the next byte, once the program has polled a pipe or a terminal. */
    java_object read_ahead;
};

/* The file that a descriptor names, or null. */
struct open_file *__jvm_file(int descriptor);

/* 0, 1 or 2 for a standard stream, under whichever descriptor it now has. */
int __jvm_stream_number(const struct open_file *);

/* One of the file's channels. */
java_object __jvm_channel(struct open_file *);

/* The lowest free descriptor from `first` up. */
int __jvm_free_descriptor(int first);

/* Makes a free descriptor name a new, zeroed description. */
struct open_file *__jvm_attach_file(int descriptor);

/* Called before a descriptor is closed, once the program has used locks. */
extern void (*__jvm_release_locks)(struct open_file *);

static inline int may_read(const struct open_file *file) { return (file->flags & O_ACCMODE) != O_WRONLY; }
static inline int may_write(const struct open_file *file) { return (file->flags & O_ACCMODE) != O_RDONLY; }

/*
 * Java closes a channel that an interrupted thread uses. So a function that uses one starts with CHANNEL_SCOPE, which
 * is a JAVA_SCOPE that also puts an interrupt aside until the function returns.
 */
#define CHANNEL_SCOPE \
    JAVA_SCOPE;       \
    int was_interrupted __attribute__((cleanup(restore_interrupt))) = Thread_interrupted()

static inline void restore_interrupt(int *was_interrupted) {
    if (*was_interrupted) Thread_interrupt(Thread_currentThread());
}

/* readiness.c */

/* Does a `read` of a file that has a `read_ahead`. */
int __jvm_finish_read_ahead(struct open_file *, char *buffer, int count);

/* open.c */

/* Makes sure that the file has an appender, or else a channel that does not append. */
int __jvm_reopen(struct open_file *, int appends);

/* names.c */

/* The Path with exactly these bytes, such as a symbolic link holds. */
java_object __jvm_literal_path(const char *name);

/* The Path of a directory entry to make, remove or rename. A slash at the end is dropped, for the caller to check. */
java_object __jvm_entry_path(const char *name);

/* The Path of a file to look up. After a slash at the end, only a directory is found. */
java_object __jvm_path(const char *name);

/* Stores as many of a Path's bytes as fit, without a zero, and returns how many it has. */
int __jvm_path_bytes(java_object path, char *bytes, int capacity);

/* Stores a Path and a zero. Returns 0, or -ERANGE if they do not fit. */
int __jvm_store_path(java_object path, char *bytes, int capacity);

/* The argument of type LinkOption[]. */
java_object __jvm_link_options(int follows_link);

static inline int ends_in_slash(const char *name) { return *name && name[strlen(name) - 1] == '/'; }

/* Windows has no modes, no POSIX locks, and names that are text instead of bytes. */
static inline int is_posix_host(void) { return File_separatorChar() == '/'; }

/* status.c */

int __jvm_status(java_object path, int follows_link, struct __system_status *);

/* Brings the file's `status` up to date, and makes its `path` lead to it even if it has been renamed or removed. */
int __jvm_locate(struct open_file *);

static inline int is_same_file(const struct __system_status *first, const struct __system_status *second) {
    return first->inode == second->inode && first->device == second->device;
}

/* attributes.c */

/* The argument of type FileAttribute[] that creates a file with these permissions. Java's own choice is `usual`. */
java_object __jvm_creation_attributes(int permissions, int usual);

/* The bits of `permissions` that a new file should have but that the host's creation mask takes away. */
int __jvm_masked_by_host(int permissions);

/* Gives those bits to a file that has just been created. */
void __jvm_unmask(java_object path, int permissions);

/* process.c */

/* The content of a small file of the host's, such as those in /proc, as a byte[], or 0 if it cannot be read. */
java_object __jvm_read_host_file(const char *name);

/* The number after a label such as "\nUid:" in such a file, or -ENOSYS. */
int __jvm_host_number(const char *name, const char *label, int radix);

/* locks.c */

/* Whether the program holds a lock on the file. */
int __jvm_is_locked(const struct __system_status *);

#endif
