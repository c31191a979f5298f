#ifndef _ERROR_H
#define _ERROR_H

#include <features.h>

extern unsigned error_message_count;
extern int error_one_per_line;
extern void (*error_print_progname)(void);

__FORMAT(__printf__, 3, 4) void error(int, int, const char *, ...);
__FORMAT(__printf__, 5, 6) void error_at_line(int, int, const char *, unsigned, const char *, ...);

#endif
