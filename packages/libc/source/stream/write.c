#include "../format/format.h"
#include "../process/process.h"
#include "../process/result.h"
#include "stream.h"
#include <string.h>

/* Returns how much was written, which is everything unless the stream failed. */
static size_t write_through(FILE *stream, const unsigned char *data, size_t size) {
    size_t done = 0;
    while (done < size) {
        int count = transfer_size(size - done);
        count = stream->device ? stream->device->write(stream, data + done, count)
                               : __write_file(stream->descriptor, data + done, count);
        if (count <= 0) {
            stream_failure(stream, count ? -count : EIO);
            break;
        }
        done += count;
    }
    return done;
}

/* The buffer is emptied last, so that an exception out of the device loses no text. */
static int drain(FILE *stream) {
    size_t size = stream->write_next - stream->buffer, done = write_through(stream, stream->buffer, size);
    stream->write_next = stream->buffer;
    return done == size ? 0 : EOF;
}

int __stream_finish_writing(FILE *stream) {
    UNDER_LOCK(&stream->lock, __stream_finish_writing(stream));
    int result = stream->write_next ? drain(stream) : 0;
    stream->write_next = stream->write_end = NULL;
    return result;
}

/* Input cannot go back to a pipe or a terminal, and is then kept. */
int __stream_flush(FILE *stream) {
    UNDER_LOCK(&stream->lock, __stream_flush(stream));
    long unread = stream->read_end - stream->read_next;
    if (unread && __stream_device_seek(stream, -unread, SEEK_CUR) >= 0) stream_discard_input(stream);
    return __stream_finish_writing(stream);
}

/* Another thread may hold an input stream's lock while it waits for ever, so among threads only output is flushed. */
int __flush_streams(void) {
    UNDER_LOCK(&__open_streams_lock, __flush_streams());
    int result = 0;
    for (FILE *stream = __open_streams; stream; stream = stream->next_open) {
        if (stream->write_next || !__is_threaded) result |= __stream_flush(stream);
    }
    return result;
}

static int begin_writing(FILE *stream) {
    if (stream->write_next) return 0;
    if (!(stream->flags & STREAM_WRITES)) return stream_failure(stream, EBADF);
    if (stream->read_next != stream->read_end) __stream_device_seek(stream, stream->read_next - stream->read_end, SEEK_CUR);
    stream_discard_input(stream);
    if (stream->buffering == BUFFERING_UNDECIDED) {
        stream->buffering = !stream->device && __system_is_terminal(stream->descriptor) > 0 ? _IOLBF : _IOFBF;
    }
    stream->flushes_after = stream->buffering == _IOLBF ? '\n' : EOF;
    stream->write_next = stream->buffer;
    stream->write_end = stream->buffer + (stream->buffering == _IONBF ? 0 : stream->capacity);
    __flush_at_exit = __flush_streams;
    return 0;
}

static inline size_t room_in(const FILE *stream) { return stream->write_end - stream->write_next; }

static size_t write_slowly(FILE *stream, const void *data, size_t size) {
    if (size == 0 || begin_writing(stream) < 0) return 0;
    if (size > room_in(stream) && drain(stream) < 0) return 0;
    if (size >= room_in(stream) && stream->write_next == stream->buffer) return write_through(stream, data, size);
    memcpy(stream->write_next, data, size);
    stream->write_next += size;
    return stream->flushes_after != EOF && memchr(data, '\n', size) && drain(stream) < 0 ? 0 : size;
}

static inline size_t write_bytes(FILE *stream, const void *data, size_t size) {
    if (size >= room_in(stream) || stream->flushes_after != EOF) return write_slowly(stream, data, size);
    memcpy(stream->write_next, data, size);
    stream->write_next += size;
    return size;
}

static __attribute__((noinline)) int write_byte_slowly(FILE *stream, unsigned char byte) {
    return write_slowly(stream, &byte, 1) ? byte : EOF;
}

static inline int write_byte(FILE *stream, unsigned char byte) {
    if (stream->write_next == stream->write_end || byte == stream->flushes_after) return write_byte_slowly(stream, byte);
    return *stream->write_next++ = byte;
}

static __attribute__((noinline)) int write_byte_among_threads(FILE *stream, int character) {
    UNDER_LOCK(&stream->lock, write_byte(stream, character));
    return write_byte(stream, character);
}

static inline int put_byte(FILE *stream, int character) {
    return __is_threaded ? write_byte_among_threads(stream, character) : write_byte(stream, character);
}

int fputc(int character, FILE *stream) { return put_byte(stream, character); }
int putc(int character, FILE *stream) { return put_byte(stream, character); }
int putchar(int character) { return put_byte(stdout, character); }

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    UNDER_LOCK(&stream->lock, fwrite(data, size, count, stream));
    size_t total = size * count, done = write_bytes(stream, data, total);
    return size == 0 ? 0 : done == total ? count : done / size;
}

int fputs(const char *text, FILE *stream) {
    UNDER_LOCK(&stream->lock, fputs(text, stream));
    size_t length = strlen(text);
    return write_bytes(stream, text, length) == length ? 1 : EOF;
}

int puts(const char *text) {
    UNDER_LOCK(&stdout->lock, puts(text));
    size_t length = strlen(text);
    if (write_bytes(stdout, text, length) != length || write_byte(stdout, '\n') == EOF) return EOF;
    return transfer_size(length + 1);
}

/* An unbuffered stream gets one call's text in one piece, through a buffered stream that lasts for the call. */
struct relay {
    FILE stream, *target;
};

static int write_relayed(FILE *stream, const void *data, int count) {
    return write_through(((struct relay *)stream)->target, data, count) == (size_t)count ? count : -errno;
}

int __stream_format(FILE *stream, int is_wide, const char *format, va_list arguments) {
    UNDER_LOCK(&stream->lock, __stream_format(stream, is_wide, format, arguments));
    struct output output;
    output.stream = stream;
    output.is_wide = is_wide;
    if (stream->buffering != _IONBF) return __format(&output, format, arguments);

    if (begin_writing(stream) < 0) return EOF;
    static const struct device device = {.write = write_relayed};
    struct relay relay = {{.flushes_after = EOF, .buffer = stream->buffer, .capacity = stream->capacity, .device = &device}, stream};
    relay.stream.write_next = stream->buffer;
    relay.stream.write_end = stream->buffer + stream->capacity;
    output.stream = &relay.stream;
    int count = __format(&output, format, arguments);
    return drain(&relay.stream) < 0 ? EOF : count;
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
    return __stream_format(stream, 0, format, arguments);
}

static int dprintf_through(int descriptor, const char *format, va_list arguments) {
    unsigned char buffer[256];
    FILE stream = {.descriptor = descriptor, .flags = STREAM_WRITES, .buffering = _IONBF};
    stream.buffer = buffer;
    stream.capacity = sizeof buffer;
    return __stream_format(&stream, 0, format, arguments);
}

int vdprintf(int descriptor, const char *format, va_list arguments) {
    return dprintf_through(descriptor, format, arguments);
}

int dprintf(int descriptor, const char *format, ...) { FORWARD(format, dprintf_through(descriptor, format, arguments)); }
