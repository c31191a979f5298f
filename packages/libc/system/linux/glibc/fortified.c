/* What glibc's headers make of the printf family under _FORTIFY_SOURCE, which some distributions turn on. */
#include <stdarg.h>
#include <stdio.h>

#define FORWARD(name, call, ...)                                                                                       \
    int name(__VA_ARGS__, const char *format, ...) {                                                                   \
        va_list list;                                                                                                  \
        va_start(list, format);                                                                                        \
        int count = call;                                                                                              \
        va_end(list);                                                                                                  \
        return count;                                                                                                  \
    }

FORWARD(__printf_chk, vprintf(format, list), int level)
FORWARD(__fprintf_chk, vfprintf(stream, format, list), FILE *stream, int level)
FORWARD(__sprintf_chk, vsnprintf(text, room, format, list), char *text, int level, size_t room)
FORWARD(__snprintf_chk, vsnprintf(text, size, format, list), char *text, size_t size, int level, size_t room)
