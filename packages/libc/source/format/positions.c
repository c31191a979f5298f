/* POSIX's numbered arguments, as in %2$s. A va_list only goes forwards, so it is walked from the start each time. */
#include "format.h"
#include <string.h>

int __read_position(const char **format) {
    const char *next = *format;
    int position = __read_number(&next);
    if (*next != '$') return 0;
    *format = next + 1;
    return position;
}

/* Steps over one argument, whose type is that of the conversion which uses it. */
static void skip_argument(struct output *output, int position) {
    enum length length = LENGTH_INT;
    int letter = 'd';
    for (const char *next = output->format; (next = strchr(next, '%')) && *++next; next += *next != 0) {
        int is_user = __read_position(&next) == position;
        next += strspn(next, "-+ #'0123456789.*$");
        enum length its_length = __read_length(&next);
        if (is_user) length = its_length, letter = *next | 32;
    }
    if (strchr("aefg", letter)) {
        if (length == LENGTH_LONG_LONG) va_arg(output->arguments, long double);
        else va_arg(output->arguments, double);
    } else if (strchr("spn", letter)) {
        va_arg(output->arguments, void *);
    } else if (length == LENGTH_LONG_LONG) {
        va_arg(output->arguments, long long);
    } else if (length == LENGTH_LONG) {
        va_arg(output->arguments, long);
    } else {
        va_arg(output->arguments, int);
    }
}

void __seek_argument(struct output *output, int position) {
    va_end(output->arguments);
    va_copy(output->arguments, output->all_arguments);
    for (int skipped = 1; skipped < position; skipped++) skip_argument(output, skipped);
}
