#include "../process/result.h"
#include "stream.h"
#include <limits.h>

long long __stream_device_seek(FILE *stream, long long offset, int origin) {
    if (stream->device) return stream->device->seek(stream, offset, origin);
    return __system_seek(stream->descriptor, offset, origin);
}

static int seek(FILE *stream, long long offset, int origin) {
    UNDER_LOCK(&stream->lock, seek(stream, offset, origin));
    if (origin < SEEK_SET || origin > SEEK_END) return fail_with(EINVAL);
    if (__stream_finish_writing(stream) < 0) return -1;
    if (origin == SEEK_CUR) offset -= stream->read_end - stream->read_next;
    if (checked_wide(__stream_device_seek(stream, offset, origin)) < 0) return -1;
    stream_discard_input(stream);
    stream->flags &= ~STREAM_AT_END;
    return 0;
}

static long long tell(FILE *stream) {
    UNDER_LOCK(&stream->lock, tell(stream));
    size_t unwritten = stream->write_next ? stream->write_next - stream->buffer : 0;
    int origin = unwritten && stream->flags & STREAM_APPENDS ? SEEK_END : SEEK_CUR;
    long long position = checked_wide(__stream_device_seek(stream, 0, origin));
    return position < 0 ? -1 : position + (long long)unwritten - (stream->read_end - stream->read_next);
}

int fseek(FILE *stream, long offset, int origin) { return seek(stream, offset, origin); }
int fseeko(FILE *stream, off_t offset, int origin) { return seek(stream, offset, origin); }
int fsetpos(FILE *stream, const fpos_t *position) { return seek(stream, position->__offset, SEEK_SET); }
int fgetpos(FILE *stream, fpos_t *position) { return (position->__offset = tell(stream)) < 0 ? -1 : 0; }
off_t ftello(FILE *stream) { return tell(stream); }

long ftell(FILE *stream) {
    long long position = tell(stream);
    return position > LONG_MAX ? fail_with(EOVERFLOW) : position;
}

void rewind(FILE *stream) {
    seek(stream, 0, SEEK_SET);
    clearerr(stream);
}

int fflush(FILE *stream) { return stream ? __stream_flush(stream) : __flush_streams(); }
