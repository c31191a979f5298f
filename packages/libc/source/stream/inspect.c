/* <stdio_ext.h> */
#include "stream.h"
#include <stdio_ext.h>

size_t __fbufsize(FILE *stream) { return stream->buffering == _IONBF ? 1 : stream->capacity; }
size_t __fpending(FILE *stream) { return stream->write_next ? stream->write_next - stream->buffer : 0; }
int __flbf(FILE *stream) { return stream->buffering == _IOLBF; }
int __freadable(FILE *stream) { return (stream->flags & STREAM_READS) != 0; }
int __fwritable(FILE *stream) { return (stream->flags & STREAM_WRITES) != 0; }
int __freading(FILE *stream) { return !__fwritable(stream) || stream->read_next; }
int __fwriting(FILE *stream) { return !__freadable(stream) || stream->write_next; }
size_t __freadahead(FILE *stream) { return stream->read_end - stream->read_next; }
void __freadptrinc(FILE *stream, size_t count) { stream->read_next += count; }
void __fseterr(FILE *stream) { stream->flags |= STREAM_FAILED; }

const char *__freadptr(FILE *stream, size_t *size) {
    if (!__freadahead(stream)) return NULL;
    *size = __freadahead(stream);
    return (const char *)stream->read_next;
}

void __fpurge(FILE *stream) {
    stream_discard_input(stream);
    stream->write_next = stream->write_end = NULL;
}

void _flushlbf(void) {
    for (FILE *stream = __open_streams; stream; stream = stream->next_open) {
        if (__flbf(stream)) __stream_finish_writing(stream);
    }
}
