/* Locking a stream by hand. The `_unlocked` functions are the usual ones, which pass a lock that the thread holds. */
#define _GNU_SOURCE
#include "stream.h"
#include <stdio_ext.h>

/* These lock even before the first thread starts, provided that the program can start one at all. */
#if HAS_THREADS
void flockfile(FILE *stream) {
    if (__take_lock && !__take_lock(&stream->lock)) stream->lock.depth++;
}

int ftrylockfile(FILE *stream) {
    int result = __try_lock ? __try_lock(&stream->lock) : 1;
    if (result == 0) stream->lock.depth++;
    return result < 0;
}

void funlockfile(FILE *stream) {
    if (stream->lock.depth) stream->lock.depth--;
    else if (__release_lock) __release_lock(&stream->lock);
}
#else
void flockfile(FILE *stream) {}
int ftrylockfile(FILE *stream) { return 0; }
void funlockfile(FILE *stream) {}
#endif

int __fsetlocking(FILE *stream, int kind) {
    int previous = stream->flags & STREAM_IS_LOCKED_BY_CALLER ? FSETLOCKING_BYCALLER : FSETLOCKING_INTERNAL;
    if (kind == FSETLOCKING_BYCALLER) stream->flags |= STREAM_IS_LOCKED_BY_CALLER;
    if (kind == FSETLOCKING_INTERNAL) stream->flags &= ~STREAM_IS_LOCKED_BY_CALLER;
    return previous;
}

int getc_unlocked(FILE *stream) { return getc(stream); }
int fgetc_unlocked(FILE *stream) { return getc(stream); }
int getchar_unlocked(void) { return getchar(); }
int putc_unlocked(int character, FILE *stream) { return putc(character, stream); }
int fputc_unlocked(int character, FILE *stream) { return putc(character, stream); }
int putchar_unlocked(int character) { return putchar(character); }
char *fgets_unlocked(char *text, int size, FILE *stream) { return fgets(text, size, stream); }
int fputs_unlocked(const char *text, FILE *stream) { return fputs(text, stream); }
size_t fread_unlocked(void *data, size_t size, size_t count, FILE *stream) { return fread(data, size, count, stream); }
size_t fwrite_unlocked(const void *data, size_t size, size_t count, FILE *stream) { return fwrite(data, size, count, stream); }
int fflush_unlocked(FILE *stream) { return fflush(stream); }
void clearerr_unlocked(FILE *stream) { clearerr(stream); }
int feof_unlocked(FILE *stream) { return feof(stream); }
int ferror_unlocked(FILE *stream) { return ferror(stream); }
int fileno_unlocked(FILE *stream) { return fileno(stream); }
