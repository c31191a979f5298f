#include <fcntl.h>
#include <stdarg.h>

/* The bit by which Linux's O_TMPFILE differs from O_DIRECTORY. */
#define UNNAMED_FILE 020000000

/* Declares `permissions`, the argument after `flags`, which is there only if a file may be made. */
#define READ_PERMISSIONS(flags)                                                   \
    va_list rest;                                                                 \
    va_start(rest, flags);                                                        \
    int permissions = (flags) & (O_CREAT | UNNAMED_FILE) ? va_arg(rest, int) : 0; \
    va_end(rest)
