/* The three standard streams, unbuffered and straight to their devices. No other can be opened. */
#include "../../../source/format/format.h"
#include "../devices.h"
#include "../ports.h"
#include <errno.h>
#include <stdlib.h>

/* A stream is the address of its port. */
FILE *stdin = (FILE *)INPUT_PORT, *stdout = (FILE *)OUTPUT_PORT, *stderr = (FILE *)ERROR_PORT;

static int pushed_back = EOF, is_at_end;

int fputc(int character, FILE *stream) {
    __device_write((volatile int *)stream, character);
    return character & 255;
}

int putc(int character, FILE *stream) { return fputc(character, stream); }
int putchar(int character) { return fputc(character, stdout); }

int fputs(const char *text, FILE *stream) {
    while (*text) fputc(*text++, stream);
    return 1;
}

int puts(const char *text) {
    fputs(text, stdout);
    return fputc('\n', stdout);
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    const char *next = data;
    for (size_t left = size * count; left; left--) fputc(*next++, stream);
    return size ? count : 0;
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
    struct output output;
    output.stream = stream;
    return __format(&output, format, arguments);
}

int getchar(void) {
    int character = pushed_back;
    pushed_back = EOF;
    if (character == EOF && (character = __device_read()) == EOF) is_at_end = 1;
    return character;
}

int fgetc(FILE *stream) { return stream == (FILE *)INPUT_PORT ? getchar() : EOF; }
int getc(FILE *stream) { return fgetc(stream); }

int ungetc(int character, FILE *stream) {
    (void)stream;
    if (character == EOF || pushed_back != EOF) return EOF;
    is_at_end = 0;
    return pushed_back = character;
}

char *fgets(char *text, int size, FILE *stream) {
    char *next = text;
    for (int character = 0; --size > 0 && character != '\n'; *next++ = character) {
        if ((character = fgetc(stream)) != EOF) continue;
        if (next == text) return NULL;
        break;
    }
    *next = 0;
    return text;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
    char *bytes = data;
    for (size_t done = 0, total = size * count; done < total; done++) {
        int character = fgetc(stream);
        if (character == EOF) return done / size;
        bytes[done] = character;
    }
    return size ? count : 0;
}

ssize_t getdelim(char **text, size_t *capacity, int last, FILE *stream) {
    size_t length = 0;
    if (!*text) *capacity = 0;
    for (int character = EOF; character != last && (character = fgetc(stream)) != EOF;) {
        if (length + 1 >= *capacity) {
            char *larger = realloc(*text, 2 * length + 32);
            if (!larger) return -1;
            *text = larger;
            *capacity = 2 * length + 32;
        }
        (*text)[length++] = character;
        (*text)[length] = 0;
    }
    return length ? (ssize_t)length : -1;
}

ssize_t getline(char **text, size_t *capacity, FILE *stream) { return getdelim(text, capacity, '\n', stream); }

int feof(FILE *stream) { return stream == (FILE *)INPUT_PORT && is_at_end; }

void clearerr(FILE *stream) {
    if (stream == (FILE *)INPUT_PORT) is_at_end = 0;
}

/* With no buffers and no way to fail, these have nothing to do. */
int ferror(FILE *stream) { return 0; }
int fflush(FILE *stream) { return 0; }
int fclose(FILE *stream) { return 0; }
int setvbuf(FILE *stream, char *array, int buffering, size_t size) { return 0; }
void setbuf(FILE *stream, char *array) {}

static int no_such_file(void) {
    errno = ENOENT;
    return -1;
}

FILE *fopen(const char *path, const char *mode) {
    no_such_file();
    return NULL;
}

FILE *freopen(const char *path, const char *mode, FILE *stream) { return fopen(path, mode); }
FILE *tmpfile(void) { return fopen("", "w+"); }
int remove(const char *path) { return no_such_file(); }
int rename(const char *from, const char *to) { return no_such_file(); }

long ftell(FILE *stream) {
    errno = ESPIPE;
    return -1;
}

int fseek(FILE *stream, long offset, int origin) { return ftell(stream); }
void rewind(FILE *stream) { clearerr(stream); }
