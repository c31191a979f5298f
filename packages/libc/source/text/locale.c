/* There are two locales, "C" and "C.UTF-8", which differ only in LC_CTYPE. */
#include "locale.h"
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

locale_choice __global_locale, (*__find_thread_locale)(void);

size_t __ctype_get_mb_cur_max(void) { return CHAR_BIT == 8 && current_locale() != LOCALE_C ? 4 : 1; }

static int is_plain(const char *name) { return !strcmp(name, "C") || !strcmp(name, "POSIX"); }

static int names_utf8(const char *name) {
    const char *dot = strchr(name, '.');
    return CHAR_BIT == 8 && dot && (!strncasecmp(dot, ".UTF-8", 6) || !strncasecmp(dot, ".UTF8", 5));
}

static const char *const category_names[] = {"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES"};

/* What the environment asks for. Any language's UTF-8 becomes ours, and so does no request at all. */
static const char *native_locale(int category) {
    const char *const variables[] = {"LC_ALL", category_names[category], "LANG"};
    for (int index = 0; index < 3; index++) {
        const char *value = getenv(variables[index]);
        if (value && *value) return names_utf8(value) ? "C.UTF-8" : value;
    }
    return CHAR_BIT == 8 ? "C.UTF-8" : "C";
}

/* A name for a mixture is like "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;…". Gives one category's part. */
static const char *part_of(const char *mixture, int category) {
    const char *part = strstr(mixture, category_names[category]);
    part = part ? part + strlen(category_names[category]) : "";
    return !strncmp(part, "=C.UTF-8;", 9) ? "C.UTF-8" : !strncmp(part, "=C;", 3) ? "C" : "?";
}

static char *name_of_all(locale_choice choice) {
    static char mixture[LC_ALL * sizeof "LC_MONETARY=C.UTF-8;"];
    if (!(choice & EVERY_CATEGORY) || !(~choice & EVERY_CATEGORY)) return locale_name(choice, LC_CTYPE);
    *mixture = 0;
    for (int category = 0; category < LC_ALL; category++) {
        strcat(strcat(strcat(strcat(mixture, category_names[category]), "="), locale_name(choice, category)), ";");
    }
    return mixture;
}

locale_choice __choose_locale(locale_choice choice, int categories, const char *given) {
    for (int category = 0; category < LC_ALL; category++) {
        if (!(categories >> category & 1)) continue;
        const char *name = !*given ? native_locale(category) : strchr(given, '=') ? part_of(given, category) : given;
        /* Every language's UTF-8 has the same characters, but its own dates, numbers and order, which are not here. */
        int is_utf8 = names_utf8(name) && (category == LC_CTYPE || !strncmp(name, "C.", 2));
        if (!is_utf8 && !is_plain(name)) return -1;
        choice = (choice & ~(1 << category)) | is_utf8 << category;
    }
    return choice;
}

char *setlocale(int category, const char *name) {
    if (category < 0 || category > LC_ALL) return NULL;
    locale_choice choice = __global_locale;
    if (name && (choice = __choose_locale(choice, category == LC_ALL ? EVERY_CATEGORY : 1 << category, name)) < 0) return NULL;
    __global_locale = choice;
    return category == LC_ALL ? name_of_all(choice) : locale_name(choice, category);
}

struct lconv *localeconv(void) {
    enum { UNSET = CHAR_MAX };
    static struct lconv conventions = {
        ".", "", "", "", "", "", "", "", "", "",
        UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET,
    };
    return &conventions;
}
