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
    int descriptor = checked(__system_open(path, flags, 0666));
    if (descriptor >= 0 && *mode == 'a' && !(directions & STREAM_READS)) __system_seek(descriptor, 0, SEEK_END);
    return descriptor;
}

FILE *__stream_create(int descriptor, const char *mode, size_t extra) {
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

FILE *fdopen(int descriptor, const char *mode) {
    if (checked(__system_status(NULL, descriptor, &(struct __system_status){0})) < 0) return NULL;
    return __stream_create(descriptor, mode, 0);
}

FILE *fopen(const char *path, const char *mode) {
    int descriptor = open_descriptor(path, mode);
    if (descriptor < 0) return NULL;
    FILE *stream = __stream_create(descriptor, mode, 0);
    if (!stream) __system_close(descriptor);
    return stream;
}

static int close_device(FILE *stream) {
    int flushed = fflush(stream);
    int closed = checked(stream->device ? stream->device->close(stream) : __system_close(stream->descriptor));
    stream_discard_input(stream);
    stream->flags &= STREAM_IS_STATIC;
    stream->device = NULL;
    stream->descriptor = -1;
    return flushed < 0 || closed < 0 ? EOF : 0;
}

int fclose(FILE *stream) {
    int result = close_device(stream);
    if (stream->flags & STREAM_IS_STATIC) return result;
    FILE **link = &__open_streams;
    while (*link != stream) link = &(*link)->next_open;
    *link = stream->next_open;
    free(stream->larger_buffer);
    free(stream);
    return result;
}

/* The old descriptor is closed first, so that a standard stream gets its number again. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (path) {
        close_device(stream);
        if ((stream->descriptor = open_descriptor(path, mode)) < 0) return NULL;
        stream->buffering = BUFFERING_UNDECIDED;
    } else {
        fflush(stream);
    }
    stream->flags = (stream->flags & STREAM_IS_STATIC) | directions_of(mode);
    stream->orientation = 0;
    return stream;
}

/* The program's array is not used, as the standard allows, but a larger size is honoured. */
int setvbuf(FILE *stream, char *array, int buffering, size_t size) {
    (void)array;
    if (buffering != _IOFBF && buffering != _IOLBF && buffering != _IONBF) return fail_with(EINVAL);
    if (__stream_finish_writing(stream) < 0) return EOF;
    stream->buffering = buffering;
    if (buffering != _IONBF && size > stream->capacity && size < __INT_MAX__ && !stream->read_next) {
        unsigned char *larger = malloc(PUSHBACK + size);
        if (!larger) return EOF;
        free(stream->larger_buffer);
        stream->larger_buffer = larger;
        stream->buffer = larger + PUSHBACK;
        stream->capacity = size;
    }
    return 0;
}

void setbuf(FILE *stream, char *array) { setvbuf(stream, array, array ? _IOFBF : _IONBF, BUFSIZ); }
void setlinebuf(FILE *stream) { setvbuf(stream, NULL, _IOLBF, 0); }
