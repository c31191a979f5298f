#ifndef LOCALE_H
#define LOCALE_H

/* What LC_CTYPE is set to. */
enum locale {
    /* Every byte is a character. */
    LOCALE_C,
    LOCALE_UTF8,
};

/* A choice of a locale for each category. The bit of a category, as in LC_TIME_MASK, is set if it is "C.UTF-8". */
typedef int locale_choice;

enum { EVERY_CATEGORY = 63 };

/* What `setlocale` has chosen. */
extern locale_choice __global_locale;

/* This is set by the first `uselocale`, so that other programs link nothing of it. */
extern locale_choice (*__find_thread_locale)(void);

static inline locale_choice current_choice(void) {
    return __CHAR_BIT__ == 8 && __find_thread_locale ? __find_thread_locale() : __global_locale;
}

static inline enum locale current_locale(void) { return current_choice() & 1 ? LOCALE_UTF8 : LOCALE_C; }

static inline char *locale_name(locale_choice choice, int category) { return choice >> category & 1 ? "C.UTF-8" : "C"; }

/* Changes the categories in a mask to the named locale. Returns -1 if there is no such locale. */
locale_choice __choose_locale(locale_choice choice, int categories, const char *name);

#endif
