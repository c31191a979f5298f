/* Characters beyond ASCII have classes and cases only in the UTF-8 locale. */
#include "../wide/unicode.h"
#include "locale.h"
#include <ctype.h>
#include <string.h>
#include <wctype.h>

#define HAS_UNICODE (__CHAR_BIT__ == 8 && current_locale() == LOCALE_UTF8)

static int is_ascii(wint_t character) { return (unsigned long)character < 128; }

/* Defines the test for a class, from the narrow test and from a condition on `kind`. */
#define CLASS(name, condition)                                                               \
    int isw##name(wint_t character) {                                                        \
        if (is_ascii(character)) return is##name(character);                                 \
        enum character_kind kind = HAS_UNICODE ? __unicode_kind(character) : UNASSIGNED;     \
        return condition;                                                                    \
    }

CLASS(alnum, kind >= LETTER)
CLASS(alpha, kind >= LETTER)
CLASS(blank, kind == BLANK)
CLASS(cntrl, kind == CONTROL || kind == LINE_SEPARATOR)
CLASS(graph, kind >= PUNCTUATION)
CLASS(lower, kind == LOWER || kind == TITLE)
CLASS(print, kind >= BLANK)
CLASS(punct, kind == PUNCTUATION)
CLASS(space, kind == BLANK || kind == LINE_SEPARATOR)
CLASS(upper, kind == UPPER || kind == TITLE)

/* ISO C allows no other digits than ASCII's. */
int iswdigit(wint_t character) { return is_ascii(character) && isdigit(character); }
int iswxdigit(wint_t character) { return is_ascii(character) && isxdigit(character); }

static const struct {
    const char *name;
    int (*has)(wint_t);
} classes[] = {
    {"alnum", iswalnum}, {"alpha", iswalpha}, {"blank", iswblank}, {"cntrl", iswcntrl},
    {"digit", iswdigit}, {"graph", iswgraph}, {"lower", iswlower}, {"print", iswprint},
    {"punct", iswpunct}, {"space", iswspace}, {"upper", iswupper}, {"xdigit", iswxdigit},
};

wctype_t wctype(const char *name) {
    size_t class = sizeof classes / sizeof *classes;
    while (class && strcmp(name, classes[class - 1].name)) class--;
    return class;
}

int iswctype(wint_t character, wctype_t class) { return class && classes[class - 1].has(character); }

wint_t towlower(wint_t character) {
    return is_ascii(character) ? tolower(character) : HAS_UNICODE ? __unicode_lower(character) : character;
}

wint_t towupper(wint_t character) {
    return is_ascii(character) ? toupper(character) : HAS_UNICODE ? __unicode_upper(character) : character;
}

/* These stand for the two mappings of `wctrans`. Only their addresses matter. */
static const int to_lower = 1, to_upper = 2;

wctrans_t wctrans(const char *name) { return !strcmp(name, "tolower") ? &to_lower : !strcmp(name, "toupper") ? &to_upper : NULL; }

wint_t towctrans(wint_t character, wctrans_t change) {
    return change == &to_lower ? towlower(character) : change == &to_upper ? towupper(character) : character;
}
