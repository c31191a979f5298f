#ifndef LOCALE_H
#define LOCALE_H

/* What LC_CTYPE is set to. */
enum locale {
    /* Before any `setlocale`. Only ASCII has classes and cases, as in "C", but multibyte characters are UTF-8. */
    LOCALE_INITIAL,
    /* Every byte is a character. */
    LOCALE_C,
    LOCALE_UTF8,
};

/* What `setlocale` has chosen. */
extern enum locale __global_locale;

/* This is set by the first `uselocale`, so that other programs link nothing of it. */
extern enum locale (*__find_thread_locale)(void);

static inline enum locale current_locale(void) {
    return __CHAR_BIT__ == 8 && __find_thread_locale ? __find_thread_locale() : __global_locale;
}

/* What a locale's name means for LC_CTYPE, or -1 if the locale does not exist for all the categories in the mask. */
int __locale_named(const char *name, int categories);

#endif
