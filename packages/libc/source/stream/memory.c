/* Streams over memory: an array of fixed size for fmemopen, a growing one for open_memstream. */
#include "stream.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct memory {
    char *data;
    size_t position, length, capacity;
    int is_owned;
    /* Where a growing array is reported. */
    char **reported_data;
    size_t *reported_length;
};

static struct memory *memory_of(FILE *stream) { return (struct memory *)(stream + 1); }

static void report(const struct memory *memory) {
    if (!memory->reported_data) return;
    *memory->reported_data = memory->data;
    *memory->reported_length = memory->position < memory->length ? memory->position : memory->length;
}

static int read_memory(FILE *stream, void *buffer, int count) {
    struct memory *memory = memory_of(stream);
    size_t left = memory->position < memory->length ? memory->length - memory->position : 0;
    if ((size_t)count > left) count = left;
    memcpy(buffer, memory->data + memory->position, count);
    memory->position += count;
    return count;
}

static int write_memory(FILE *stream, const void *buffer, int count) {
    struct memory *memory = memory_of(stream);
    if (stream->flags & STREAM_APPENDS) memory->position = memory->length;
    size_t end = memory->position + count;
    if (memory->reported_data && end >= memory->capacity) {
        char *larger = realloc(memory->data, 2 * end);
        if (!larger) return -ENOMEM;
        *memory->reported_data = memory->data = larger;
        memset(larger + memory->length, 0, 2 * end - memory->length);
        memory->capacity = 2 * end;
    }
    if (end > memory->capacity) count = memory->capacity - memory->position;
    if (count == 0) return -ENOSPC;
    memcpy(memory->data + memory->position, buffer, count);
    memory->position += count;
    if (memory->position > memory->length) {
        memory->length = memory->position;
        /* POSIX: a full array that is only written to gives up its last byte for the terminator. */
        if (memory->length < memory->capacity) memory->data[memory->length] = 0;
        else if (!(stream->flags & (STREAM_READS | STREAM_APPENDS))) memory->data[memory->length - 1] = 0;
    }
    report(memory);
    return count;
}

static long long seek_memory(FILE *stream, long long offset, int origin) {
    struct memory *memory = memory_of(stream);
    offset += origin == SEEK_CUR ? memory->position : origin == SEEK_END ? memory->length : 0;
    if (offset < 0 || offset > (long long)(memory->reported_data ? __PTRDIFF_MAX__ / 4 : memory->capacity)) return -EINVAL;
    memory->position = offset;
    report(memory);
    return offset;
}

static int close_memory(FILE *stream) {
    if (memory_of(stream)->is_owned) free(memory_of(stream)->data);
    return 0;
}

static FILE *open_memory(const char *mode, struct memory memory, void *allocated) {
    static const struct device device = {read_memory, write_memory, seek_memory, close_memory};
    FILE *stream = memory.data ? __stream_create(-1, mode, sizeof memory) : NULL;
    if (!stream) {
        free(allocated);
        return NULL;
    }
    stream->device = &device;
    *memory_of(stream) = memory;
    report(&memory);
    return stream;
}

FILE *fmemopen(void *array, size_t size, const char *mode) {
    char *allocated = array ? NULL : calloc(size, 1);
    struct memory memory = {.data = array ? array : allocated, .capacity = size, .is_owned = !array};
    if (*mode == 'r') memory.length = size;
    if (*mode == 'a' && array) memory.position = memory.length = strnlen(array, size);
    if (*mode == 'w' && array && size) *memory.data = 0;
    return open_memory(mode, memory, allocated);
}

FILE *open_memstream(char **data, size_t *length) {
    struct memory memory = {.data = calloc(1, 1), .capacity = 1, .reported_data = data, .reported_length = length};
    return open_memory("w", memory, memory.data);
}
