#define _GNU_SOURCE
#include "format.h"
#include <stdlib.h>

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    struct output output;
    output.stream = NULL;
    output.memory = text;
    output.room = size ? size - 1 : 0;
    output.is_wide = 0;
    int count = __format(&output, format, arguments);
    if (size) *output.memory = 0;
    return count;
}

int vasprintf(char **text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int count = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (count < 0 || !(*text = malloc(count + 1U))) return -1;
    return vsnprintf(*text, count + 1U, format, arguments);
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int vsprintf(char *text, const char *format, va_list arguments) { return vsnprintf(text, -1, format, arguments); }

int printf(const char *format, ...) { FORWARD(format, vfprintf(stdout, format, arguments)); }
int fprintf(FILE *stream, const char *format, ...) { FORWARD(format, vfprintf(stream, format, arguments)); }
int sprintf(char *text, const char *format, ...) { FORWARD(format, vsnprintf(text, -1, format, arguments)); }
int asprintf(char **text, const char *format, ...) { FORWARD(format, vasprintf(text, format, arguments)); }

int snprintf(char *text, size_t size, const char *format, ...) {
    FORWARD(format, vsnprintf(text, size, format, arguments));
}
