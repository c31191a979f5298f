/* Locales as objects, and the functions that take one. An object is never changed, so there is one for each choice. */
#define _GNU_SOURCE
#include "../text/locale.h"
#include "../thread/thread.h"
#include <ctype.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* The macros of glibc's <ctype.h> read the three tables. */
static struct __locale_struct {
    void *unused[13];
    const unsigned short *classes;
    const int *lower, *upper;
} objects[EVERY_CATEGORY + 1];

const unsigned short **__ctype_b_loc(void);
const int **__ctype_tolower_loc(void), **__ctype_toupper_loc(void);

static locale_t object_for(locale_choice choice) {
    locale_t object = &objects[choice];
#ifdef __linux__
    object->classes = *__ctype_b_loc();
    object->lower = *__ctype_tolower_loc();
    object->upper = *__ctype_toupper_loc();
#endif
    return object;
}

locale_t newlocale(int categories, const char *name, locale_t base) {
    if (!name || categories & ~(LC_ALL_MASK | 1 << LC_ALL)) return errno = EINVAL, NULL;
    if (categories == 1 << LC_ALL) categories = LC_ALL_MASK;
    locale_choice choice = __choose_locale(base ? base - objects : 0, categories, name);
    return choice < 0 ? errno = ENOENT, NULL : object_for(choice);
}

locale_t duplocale(locale_t locale) { return locale == LC_GLOBAL_LOCALE ? object_for(__global_locale) : locale; }
void freelocale(locale_t locale) {}

static locale_choice thread_locale(void) {
    locale_t own = __current_thread()->locale;
    return own ? own - objects : __global_locale;
}

locale_t uselocale(locale_t locale) {
    struct thread *thread = __current_thread();
    locale_t previous = thread->locale ? thread->locale : LC_GLOBAL_LOCALE;
    if (locale) thread->locale = locale == LC_GLOBAL_LOCALE ? NULL : locale;
    __find_thread_locale = thread_locale;
    return previous;
}

/* These give the same in both locales. */

#define NARROW(name) int name##_l(int character, locale_t locale) { return name(character); }

NARROW(isalnum) NARROW(isalpha) NARROW(isblank) NARROW(iscntrl) NARROW(isdigit) NARROW(isgraph) NARROW(islower)
NARROW(isprint) NARROW(ispunct) NARROW(isspace) NARROW(isupper) NARROW(isxdigit) NARROW(tolower) NARROW(toupper)

int strcasecmp_l(const char *a, const char *b, locale_t locale) { return strcasecmp(a, b); }
int strncasecmp_l(const char *a, const char *b, size_t size, locale_t locale) { return strncasecmp(a, b, size); }
int strcoll_l(const char *a, const char *b, locale_t locale) { return strcoll(a, b); }
int wcscoll_l(const wchar_t *a, const wchar_t *b, locale_t locale) { return wcscoll(a, b); }
size_t strxfrm_l(char *to, const char *from, size_t size, locale_t locale) { return strxfrm(to, from, size); }
size_t wcsxfrm_l(wchar_t *to, const wchar_t *from, size_t size, locale_t locale) { return wcsxfrm(to, from, size); }
char *strerror_l(int number, locale_t locale) { return strerror(number); }
float strtof_l(const char *text, char **end, locale_t locale) { return strtof(text, end); }
double strtod_l(const char *text, char **end, locale_t locale) { return strtod(text, end); }
long double strtold_l(const char *text, char **end, locale_t locale) { return strtold(text, end); }
wctype_t wctype_l(const char *name, locale_t locale) { return wctype(name); }
wctrans_t wctrans_l(const char *name, locale_t locale) { return wctrans(name); }

size_t strftime_l(char *text, size_t size, const char *format, const struct tm *time, locale_t locale) {
    return strftime(text, size, format, time);
}

/* These run with the thread's locale changed for the moment. */

#define IN_LOCALE(call)                        \
    {                                          \
        locale_t previous = uselocale(locale); \
        __auto_type result = call;             \
        uselocale(previous);                   \
        return result;                         \
    }

#define WIDE(type, name) type name##_l(wint_t character, locale_t locale) IN_LOCALE(name(character))

WIDE(int, iswalnum) WIDE(int, iswalpha) WIDE(int, iswblank) WIDE(int, iswcntrl) WIDE(int, iswdigit) WIDE(int, iswgraph)
WIDE(int, iswlower) WIDE(int, iswprint) WIDE(int, iswpunct) WIDE(int, iswspace) WIDE(int, iswupper) WIDE(int, iswxdigit)
WIDE(wint_t, towlower) WIDE(wint_t, towupper)

int iswctype_l(wint_t character, wctype_t class, locale_t locale) IN_LOCALE(iswctype(character, class))
wint_t towctrans_l(wint_t character, wctrans_t change, locale_t locale) IN_LOCALE(towctrans(character, change))
int wcscasecmp_l(const wchar_t *a, const wchar_t *b, locale_t locale) IN_LOCALE(wcscasecmp(a, b))
int wcsncasecmp_l(const wchar_t *a, const wchar_t *b, size_t size, locale_t locale) IN_LOCALE(wcsncasecmp(a, b, size))
char *nl_langinfo_l(nl_item item, locale_t locale) IN_LOCALE(nl_langinfo(item))
