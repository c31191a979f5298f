/* Messages that start with the program's name: BSD's <err.h> and glibc's <error.h>. */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <error.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WITH_ARGUMENTS(call)     \
    va_list arguments;           \
    va_start(arguments, format); \
    call;                        \
    va_end(arguments)

/* `reason` is the text of an error number, or null. */
static void finish_message(const char *format, va_list arguments, const char *reason) {
    if (format) vfprintf(stderr, format, arguments);
    fprintf(stderr, "%s%s\n", format && reason ? ": " : "", reason ? reason : "");
}

static void complain(const char *format, va_list arguments, const char *reason) {
    fprintf(stderr, "%s: ", program_invocation_short_name);
    finish_message(format, arguments, reason);
}

void vwarn(const char *format, va_list arguments) { complain(format, arguments, strerror(errno)); }
void vwarnx(const char *format, va_list arguments) { complain(format, arguments, NULL); }
void verr(int status, const char *format, va_list arguments) { vwarn(format, arguments), exit(status); }
void verrx(int status, const char *format, va_list arguments) { vwarnx(format, arguments), exit(status); }
void warn(const char *format, ...) { WITH_ARGUMENTS(vwarn(format, arguments)); }
void warnx(const char *format, ...) { WITH_ARGUMENTS(vwarnx(format, arguments)); }
void err(int status, const char *format, ...) { WITH_ARGUMENTS(verr(status, format, arguments)); }
void errx(int status, const char *format, ...) { WITH_ARGUMENTS(verrx(status, format, arguments)); }

unsigned error_message_count;
int error_one_per_line;
void (*error_print_progname)(void);

static void report(int status, int number, const char *file, unsigned line, const char *format, va_list arguments) {
    fflush(stdout);
    if (error_print_progname) error_print_progname();
    else fprintf(stderr, file ? "%s:" : "%s: ", program_invocation_name);
    if (file) fprintf(stderr, "%s:%u: ", file, line);
    finish_message(format, arguments, number ? strerror(number) : NULL);
    error_message_count++;
    if (status) exit(status);
}

void error(int status, int number, const char *format, ...) { WITH_ARGUMENTS(report(status, number, NULL, 0, format, arguments)); }

void error_at_line(int status, int number, const char *file, unsigned line, const char *format, ...) {
    static const char *last_file;
    static unsigned last_line;
    if (error_one_per_line && !status && line == last_line && file && last_file && !strcmp(file, last_file)) return;
    last_file = file;
    last_line = line;
    WITH_ARGUMENTS(report(status, number, file, line, format, arguments));
}
