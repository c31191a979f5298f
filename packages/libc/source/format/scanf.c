#include "../stream/stream.h"
#include "format.h"

static int scan_from(FILE *stream, const char *text, const char *format, va_list arguments) {
    if (HAS_THREADS && stream) {
        UNDER_LOCK(&stream->lock, scan_from(stream, text, format, arguments));
    }
    struct input input;
    input.stream = stream;
    input.text = text;
    input.is_wide = 0;
    return __scan(&input, format, arguments);
}

int vscanf(const char *format, va_list arguments) { return scan_from(stdin, NULL, format, arguments); }
int vfscanf(FILE *stream, const char *format, va_list arguments) { return scan_from(stream, NULL, format, arguments); }
int vsscanf(const char *text, const char *format, va_list arguments) { return scan_from(NULL, text, format, arguments); }

int scanf(const char *format, ...) { FORWARD(format, scan_from(stdin, NULL, format, arguments)); }
int fscanf(FILE *stream, const char *format, ...) { FORWARD(format, scan_from(stream, NULL, format, arguments)); }
int sscanf(const char *text, const char *format, ...) { FORWARD(format, scan_from(NULL, text, format, arguments)); }
