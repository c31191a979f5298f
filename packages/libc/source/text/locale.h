#ifndef LOCALE_H
#define LOCALE_H

/* What LC_CTYPE is set to. */
extern enum locale {
    /* Before any `setlocale`. Only ASCII has classes and cases, as in "C", but multibyte characters are UTF-8. */
    LOCALE_INITIAL,
    /* Every byte is a character. */
    LOCALE_C,
    LOCALE_UTF8,
} __locale;

#endif
