/* There are two locales, "C" and "C.UTF-8", which differ only in LC_CTYPE. */
#include "locale.h"
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum locale __global_locale, (*__find_thread_locale)(void);

size_t __ctype_get_mb_cur_max(void) { return CHAR_BIT == 8 && current_locale() != LOCALE_C ? 4 : 1; }

static int is_plain(const char *name) { return !strcmp(name, "C") || !strcmp(name, "POSIX"); }

static int names_utf8(const char *name) {
    const char *dot = strchr(name, '.');
    return CHAR_BIT == 8 && dot && (!strncasecmp(dot, ".UTF-8", 6) || !strncasecmp(dot, ".UTF8", 5));
}

/* Gives the nearer of the two locales to what the environment asks for. If it asks for nothing, that is UTF-8. */
static const char *native_locale(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int index = 0; index < 3; index++) {
        const char *value = getenv(variables[index]);
        if (value && *value) return names_utf8(value) ? "C.UTF-8" : "C";
    }
    return CHAR_BIT == 8 ? "C.UTF-8" : "C";
}

int __locale_named(const char *name, int categories) {
    if (!*name) name = native_locale();
    if (is_plain(name)) return LOCALE_C;
    /* Every language's UTF-8 has the same characters, but its own dates, numbers and order, which are not here. */
    return names_utf8(name) && (categories == LC_CTYPE_MASK || !strncmp(name, "C.", 2)) ? LOCALE_UTF8 : -1;
}

char *setlocale(int category, const char *name) {
    if (category < 0 || category > LC_ALL) return NULL;
    int is_for_characters = category == LC_CTYPE || category == LC_ALL;
    if (name) {
        int chosen = __locale_named(name, category == LC_ALL ? LC_ALL_MASK : 1 << category);
        if (chosen < 0) return NULL;
        if (is_for_characters) __global_locale = chosen;
    }
    return is_for_characters && __global_locale == LOCALE_UTF8 ? "C.UTF-8" : "C";
}

struct lconv *localeconv(void) {
    enum { UNSET = CHAR_MAX };
    static struct lconv conventions = {
        ".", "", "", "", "", "", "", "", "", "",
        UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET,
    };
    return &conventions;
}
