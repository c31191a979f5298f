/* There is one locale, "C", and its multibyte encoding is UTF-8. */
#include <limits.h>
#include <locale.h>
#include <string.h>

char *setlocale(int category, const char *name) {
    if (category < 0 || category > LC_ALL) return NULL;
    int is_known = !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") || !strcmp(name, "C.UTF-8");
    return is_known ? "C" : NULL;
}

struct lconv *localeconv(void) {
    enum { UNSET = CHAR_MAX };
    static struct lconv conventions = {
        ".", "", "", "", "", "", "", "", "", "",
        UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET,
    };
    return &conventions;
}
