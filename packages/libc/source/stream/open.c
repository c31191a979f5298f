#include "../process/result.h"
#include "stream.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

/* Zero if the mode is not valid. */
static int directions_of(const char *mode) {
    int both = strchr(mode, '+') ? STREAM_READS | STREAM_WRITES : 0;
    if (*mode == 'r') return both | STREAM_READS;
    if (*mode == 'w') return both | STREAM_WRITES;
    return *mode == 'a' ? both | STREAM_WRITES | STREAM_APPENDS : 0;
}

static int open_descriptor(const char *path, const char *mode) {
    int directions = directions_of(mode);
    if (!directions) return fail_with(EINVAL);
    int flags = !(directions & STREAM_WRITES) ? O_RDONLY : directions & STREAM_READS ? O_RDWR : O_WRONLY;
    if (*mode != 'r') flags |= O_CREAT | (*mode == 'a' ? O_APPEND : O_TRUNC);
    if (strchr(mode, 'x')) flags |= O_EXCL;
    if (strchr(mode, 'e')) flags |= O_CLOEXEC;
    int descriptor = checked(__open_file(path, flags, 0666));
    if (descriptor >= 0 && *mode == 'a' && !(directions & STREAM_READS)) __system_seek(descriptor, 0, SEEK_END);
    return descriptor;
}

FILE *__stream_create(int descriptor, const char *mode, size_t extra) {
    UNDER_LOCK(&__open_streams_lock, __stream_create(descriptor, mode, extra));
    if (!directions_of(mode)) {
        errno = EINVAL;
        return NULL;
    }
    FILE *stream = malloc(sizeof *stream + extra + PUSHBACK + BUFSIZ);
    if (!stream) return NULL;
    *stream = (FILE){
        .flushes_after = EOF,
        .flags = directions_of(mode),
        .buffering = BUFFERING_UNDECIDED,
        .buffer = (unsigned char *)(stream + 1) + extra + PUSHBACK,
        .capacity = BUFSIZ,
        .descriptor = descriptor,
        .next_open = __open_streams,
    };
    return __open_streams = stream;
}

/* Checks that an open descriptor allows the mode, and makes it append if the mode says so. */
static int adopt_descriptor(int descriptor, const char *mode) {
    int directions = directions_of(mode), flags = __system_open_flags(descriptor);
    /* A system that cannot tell the flags will refuse each wrong transfer instead. */
    if (flags == -ENOSYS && __system_seek(descriptor, 0, SEEK_CUR) != -EBADF) flags = O_RDWR;
    if (flags < 0) return fail_with(EBADF);
    int refused = (flags & O_ACCMODE) == O_RDONLY ? STREAM_WRITES : (flags & O_ACCMODE) == O_WRONLY ? STREAM_READS : 0;
    if (!directions || directions & refused) return fail_with(EINVAL);
    if (strchr(mode, 'e')) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    if (*mode != 'a' || flags & O_APPEND) return 0;
    int is_appending = __system_set_appending(descriptor, 1) >= 0;
    if (!is_appending || !(directions & STREAM_READS)) __system_seek(descriptor, 0, SEEK_END);
    return 0;
}

FILE *fdopen(int descriptor, const char *mode) {
    return adopt_descriptor(descriptor, mode) < 0 ? NULL : __stream_create(descriptor, mode, 0);
}

FILE *fopen(const char *path, const char *mode) {
    int descriptor = open_descriptor(path, mode);
    if (descriptor < 0) return NULL;
    FILE *stream = __stream_create(descriptor, mode, 0);
    if (!stream) __system_close(descriptor);
    return stream;
}

static int close_device(FILE *stream) {
    UNDER_LOCK(&stream->lock, close_device(stream));
    int flushed = __stream_flush(stream);
    int closed = checked(stream->device ? stream->device->close(stream) : __system_close(stream->descriptor));
    stream_discard_input(stream);
    stream->flags &= STREAM_IS_STATIC;
    stream->device = NULL;
    stream->descriptor = -1;
    return flushed < 0 || closed < 0 ? EOF : 0;
}

static void unlist(FILE *stream) {
    VOID_UNDER_LOCK(&__open_streams_lock, unlist(stream));
    FILE **link = &__open_streams;
    while (*link != stream) link = &(*link)->next_open;
    *link = stream->next_open;
}

int fclose(FILE *stream) {
    int result = close_device(stream);
    if (stream->flags & STREAM_IS_STATIC) return result;
    unlist(stream);
    free(stream->larger_buffer);
    free(stream);
    return result;
}

/* Moves a descriptor to another number, if the system can. Returns the number that it then has. */
static int renumber(int descriptor, int number, const char *mode) {
    if (descriptor < 0 || number < 0 || descriptor == number || __system_duplicate(descriptor, number, 1) < 0) return descriptor;
    __system_close(descriptor);
    fcntl(number, F_SETFD, strchr(mode, 'e') ? FD_CLOEXEC : 0);
    return number;
}

/* The stream keeps its descriptor's number, so that a child process finds a redirected standard stream. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    UNDER_LOCK(&stream->lock, freopen(path, mode, stream));
    int number = stream->descriptor;
    if (path) {
        /* The file is opened before the old one is closed, since the path may be one such as /dev/stdout. */
        __stream_flush(stream);
        int opened = open_descriptor(path, mode), error = errno;
        if (opened != number) close_device(stream);
        errno = error;
        if ((stream->descriptor = renumber(opened, number, mode)) < 0) return NULL;
        stream_discard_input(stream);
        stream->buffering = BUFFERING_UNDECIDED;
    } else {
        __stream_flush(stream);
        if (adopt_descriptor(number, mode) < 0) return fail_with(EBADF), NULL;
    }
    stream->flags = (stream->flags & STREAM_IS_STATIC) | directions_of(mode);
    stream->orientation = 0;
    return stream;
}

/* The program's array is not used, as the standard allows, but a larger size is honoured. */
int setvbuf(FILE *stream, char *array, int buffering, size_t size) {
    UNDER_LOCK(&stream->lock, setvbuf(stream, array, buffering, size));
    (void)array;
    if (buffering != _IOFBF && buffering != _IOLBF && buffering != _IONBF) return fail_with(EINVAL);
    if (__stream_finish_writing(stream) < 0) return EOF;
    stream->buffering = buffering;
    if (buffering != _IONBF && size > stream->capacity && size < __INT_MAX__ && !stream->read_next) {
        unsigned char *larger = malloc(PUSHBACK + size);
        if (!larger) return EOF;
        void *smaller = stream->larger_buffer;
        stream->larger_buffer = larger;
        stream->buffer = larger + PUSHBACK;
        stream->capacity = size;
        free(smaller);
    }
    return 0;
}

void setbuf(FILE *stream, char *array) { setvbuf(stream, array, array ? _IOFBF : _IONBF, BUFSIZ); }
void setlinebuf(FILE *stream) { setvbuf(stream, NULL, _IOLBF, 0); }
void setbuffer(FILE *stream, char *array, size_t size) { setvbuf(stream, array, array ? _IOFBF : _IONBF, size); }
