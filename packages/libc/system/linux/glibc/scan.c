/* glibc's headers give the scanf family other names, which listings and objects from gcc then ask for. */
#include <stdarg.h>
#include <stdio.h>

#define FORWARD(name, call, ...)                                                                                       \
    int name(__VA_ARGS__, ...) {                                                                                       \
        va_list list;                                                                                                  \
        va_start(list, format);                                                                                        \
        int count = call;                                                                                              \
        va_end(list);                                                                                                  \
        return count;                                                                                                  \
    }

#define FAMILY(prefix)                                                                                                 \
    FORWARD(prefix##scanf, vscanf(format, list), const char *format)                                                   \
    FORWARD(prefix##fscanf, vfscanf(stream, format, list), FILE *stream, const char *format)                           \
    FORWARD(prefix##sscanf, vsscanf(text, format, list), const char *text, const char *format)

FAMILY(__isoc99_)
FAMILY(__isoc23_)
