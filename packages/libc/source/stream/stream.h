#ifndef STREAM_H
#define STREAM_H

#include "../process/lock.h"
#include <stdio.h>

/* What a stream reads and writes. Failures are negated error numbers, as in the system layer. */
struct device {
    int (*read)(FILE *stream, void *buffer, int count);
    int (*write)(FILE *stream, const void *buffer, int count);
    long long (*seek)(FILE *stream, long long offset, int origin);
    int (*close)(FILE *stream);
};

/* glibc's headers inline `feof_unlocked` and `ferror_unlocked` as tests of bits 16 and 32 in a stream's first word. */
enum {
    STREAM_READS = 1,
    STREAM_WRITES = 2,
    STREAM_APPENDS = 4,
    STREAM_IS_STATIC = 8,
    STREAM_AT_END = 16,
    STREAM_FAILED = 32,
    /* The program has asked, by `__fsetlocking`, to do the stream's locking itself. */
    STREAM_IS_LOCKED_BY_CALLER = 64,
};

/* Until its first use, a stream has not looked whether it is a terminal. */
enum { BUFFERING_UNDECIDED = -1 };

/* Room before the buffer for `ungetc`, enough for two multibyte characters. */
enum { PUSHBACK = 8 };

/*
 * A stream is reading, writing or idle, and the pointers of a direction that it is not in are null. So `getc` and
 * `putc` need only one comparison to know that they may use the buffer.
 */
struct _IO_FILE {
    int flags;
    /* '\n' when line-buffered, otherwise no character. */
    int flushes_after;
    unsigned char *read_next, *read_end;
    unsigned char *write_next, *write_end;
    int buffering, orientation;
    unsigned char *buffer;
    size_t capacity;

    /* Null for a plain descriptor, so that a program links only the calls that it makes. */
    const struct device *device;
    int descriptor;
    /* The process at the other end, for `pclose`. */
    int child;
    void *larger_buffer;
    FILE *next_open;
    struct lock lock;
};

extern FILE *__open_streams;

/* Makes a stream with `extra` more bytes right after the FILE. `mode` is as for fopen. */
FILE *__stream_create(int descriptor, const char *mode, size_t extra);

/* Writes what is buffered and leaves the stream idle. Returns 0 or EOF. */
int __stream_finish_writing(FILE *stream);

/* Refills the buffer, and says whether there is anything in it. */
int __stream_fill(FILE *stream);

/* `vfprintf`, also for wide formats. */
int __stream_format(FILE *stream, int is_wide, const char *format, __builtin_va_list arguments);

/* Writes buffered output, and gives input that was read ahead back to its file. Returns 0 or EOF. */
int __stream_flush(FILE *stream);

/* Flushes every stream, for `exit` and `fflush(NULL)`. Returns 0 or EOF. */
int __flush_streams(void);

/* Writes six letters that differ from call to call. */
void __randomize_name(char *letters);

/* These try new `letters`, which lie inside `name`, until they have made a file or found a name that is free. */
int __create_temporary(char *name, char *letters, int flags);
char *__find_unused_name(char *name, char *letters);

long long __stream_device_seek(FILE *stream, long long offset, int origin);

static inline int stream_failure(FILE *stream, int error) {
    int *__errno_location(void);
    *__errno_location() = error;
    stream->flags |= STREAM_FAILED;
    return EOF;
}

static inline void stream_discard_input(FILE *stream) { stream->read_next = stream->read_end = NULL; }

#endif
