#include "../process/process.h"
#include "../process/result.h"
#include "stream.h"
#include <stdlib.h>
#include <string.h>

static int begin_reading(FILE *stream) {
    if (!(stream->flags & STREAM_READS)) return stream_failure(stream, EBADF);
    __flush_at_exit = __flush_streams;
    return __stream_finish_writing(stream);
}

static size_t read_through(FILE *stream, unsigned char *data, size_t size) {
    if (stream->flags & STREAM_AT_END || begin_reading(stream) < 0) return 0;
    /* A prompt must be seen before the program waits for the answer. */
    if (stdout->buffering == _IOLBF) __stream_finish_writing(stdout);
    int count = transfer_size(size);
    count = stream->device ? stream->device->read(stream, data, count) : __system_read(stream->descriptor, data, count);
    if (count > 0) return count;
    if (count == 0) stream->flags |= STREAM_AT_END;
    else stream_failure(stream, -count);
    return 0;
}

static inline size_t read_ahead(const FILE *stream) { return stream->buffering == _IONBF ? 1 : stream->capacity; }
static inline size_t buffered(const FILE *stream) { return stream->read_end - stream->read_next; }

int __stream_fill(FILE *stream) {
    size_t count = read_through(stream, stream->buffer, read_ahead(stream));
    if (count == 0) return 0;
    stream->read_next = stream->buffer;
    stream->read_end = stream->buffer + count;
    return 1;
}

static inline int has_input(FILE *stream) { return stream->read_next != stream->read_end || __stream_fill(stream); }
static inline int read_byte(FILE *stream) { return has_input(stream) ? *stream->read_next++ : EOF; }

static __attribute__((noinline)) int read_byte_among_threads(FILE *stream) {
    UNDER_LOCK(&stream->lock, read_byte(stream));
    return read_byte(stream);
}

static inline int get_byte(FILE *stream) { return __is_threaded ? read_byte_among_threads(stream) : read_byte(stream); }

int fgetc(FILE *stream) { return get_byte(stream); }
int getc(FILE *stream) { return get_byte(stream); }
int getchar(void) { return get_byte(stdin); }

int ungetc(int character, FILE *stream) {
    UNDER_LOCK(&stream->lock, ungetc(character, stream));
    if (character == EOF) return EOF;
    if (!stream->read_next) {
        if (begin_reading(stream) < 0) return EOF;
        stream->read_next = stream->read_end = stream->buffer;
    }
    if (stream->read_next == stream->buffer - PUSHBACK) return EOF;
    stream->flags &= ~STREAM_AT_END;
    return *--stream->read_next = character;
}

static size_t take_buffered(FILE *stream, void *data, size_t limit) {
    size_t count = buffered(stream) < limit ? buffered(stream) : limit;
    memcpy(data, stream->read_next, count);
    stream->read_next += count;
    return count;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
    UNDER_LOCK(&stream->lock, fread(data, size, count, stream));
    size_t total = size * count, done = 0;
    while (done < total) {
        unsigned char *next = (unsigned char *)data + done;
        size_t left = total - done, moved = 0;
        if (!buffered(stream) && left >= read_ahead(stream)) moved = read_through(stream, next, left);
        else if (has_input(stream)) moved = take_buffered(stream, next, left);
        if (moved == 0) return done / size;
        done += moved;
    }
    return size ? count : 0;
}

/* Reads up to and including `last`, but no more than `limit`. */
static size_t read_until(FILE *stream, int last, char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && has_input(stream)) {
        size_t count = buffered(stream) < limit - length ? buffered(stream) : limit - length;
        unsigned char *found = memchr(stream->read_next, last, count);
        length += take_buffered(stream, text + length, found ? (size_t)(found + 1 - stream->read_next) : count);
        if (found) break;
    }
    return length;
}

char *fgets(char *text, int size, FILE *stream) {
    UNDER_LOCK(&stream->lock, fgets(text, size, stream));
    if (size <= 0) return NULL;
    /* Only an error during this call makes it fail. As in glibc, a descriptor that would block merely ends the line. */
    int earlier_failure = stream->flags & STREAM_FAILED;
    stream->flags &= ~STREAM_FAILED;
    size_t length = read_until(stream, '\n', text, size - 1);
    int has_failed = stream->flags & STREAM_FAILED && errno != EAGAIN;
    stream->flags |= earlier_failure;
    if (has_failed || (length == 0 && size > 1)) return NULL;
    text[length] = 0;
    return text;
}

static ssize_t read_growing(char **text, size_t *capacity, int last, FILE *stream) {
    UNDER_LOCK(&stream->lock, read_growing(text, capacity, last, stream));
    if (!text || !capacity) return fail_with(EINVAL);
    if (!*text) *capacity = 0;
    for (size_t length = 0;;) {
        if (length + 1 >= *capacity) {
            char *larger = realloc(*text, 2 * *capacity + 120);
            if (!larger) return stream_failure(stream, ENOMEM);
            *text = larger;
            *capacity = 2 * *capacity + 120;
        }
        length += read_until(stream, last, *text + length, *capacity - 1 - length);
        (*text)[length] = 0;
        if (length == 0) return -1;
        if (length + 1 < *capacity || (*text)[length - 1] == (char)last) return length;
    }
}

ssize_t getdelim(char **text, size_t *capacity, int last, FILE *stream) {
    return read_growing(text, capacity, last, stream);
}

ssize_t getline(char **text, size_t *capacity, FILE *stream) { return read_growing(text, capacity, '\n', stream); }
