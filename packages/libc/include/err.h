#ifndef _ERR_H
#define _ERR_H

#include <features.h>

__FORMAT(__printf__, 1, 2) void warn(const char *, ...);
__FORMAT(__printf__, 1, 2) void warnx(const char *, ...);
__NORETURN __FORMAT(__printf__, 2, 3) void err(int, const char *, ...);
__NORETURN __FORMAT(__printf__, 2, 3) void errx(int, const char *, ...);
void vwarn(const char *, __builtin_va_list);
void vwarnx(const char *, __builtin_va_list);
__NORETURN void verr(int, const char *, __builtin_va_list);
__NORETURN void verrx(int, const char *, __builtin_va_list);

#endif
