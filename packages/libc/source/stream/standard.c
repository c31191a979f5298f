/* The standard streams, and the state of any stream. */
#include "stream.h"
#include <errno.h>

static unsigned char input_buffer[PUSHBACK + BUFSIZ], output_buffer[PUSHBACK + BUFSIZ];
static unsigned char error_buffer[PUSHBACK + BUFSIZ];

#define STANDARD_STREAM(number, direction, mode, memory, next)                                          \
    {.descriptor = number, .flags = direction | STREAM_IS_STATIC, .buffering = mode, .flushes_after = EOF, \
     .buffer = memory + PUSHBACK, .capacity = BUFSIZ, .next_open = next}

static FILE standard_error = STANDARD_STREAM(2, STREAM_WRITES, _IONBF, error_buffer, NULL);
static FILE standard_output = STANDARD_STREAM(1, STREAM_WRITES, BUFFERING_UNDECIDED, output_buffer, &standard_error);
static FILE standard_input = STANDARD_STREAM(0, STREAM_READS, BUFFERING_UNDECIDED, input_buffer, &standard_output);

FILE *stdin = &standard_input, *stdout = &standard_output, *stderr = &standard_error;
FILE *__open_streams = &standard_input;
struct lock __open_streams_lock;

void clearerr(FILE *stream) {
    VOID_UNDER_LOCK(&stream->lock, clearerr(stream));
    stream->flags &= ~(STREAM_AT_END | STREAM_FAILED);
}

int feof(FILE *stream) { return (stream->flags & STREAM_AT_END) != 0; }
int ferror(FILE *stream) { return (stream->flags & STREAM_FAILED) != 0; }
int fileno(FILE *stream) { return stream->descriptor < 0 ? errno = EBADF, -1 : stream->descriptor; }
