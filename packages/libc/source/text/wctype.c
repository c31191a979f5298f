/* As in any "C" locale, only ASCII characters belong to a class or have another case. */
#include <ctype.h>
#include <string.h>
#include <wctype.h>

static int narrow(wint_t character) { return (unsigned long)character < 128 ? (int)character : -1; }

int iswalnum(wint_t character) { return isalnum(narrow(character)); }
int iswalpha(wint_t character) { return isalpha(narrow(character)); }
int iswblank(wint_t character) { return isblank(narrow(character)); }
int iswcntrl(wint_t character) { return iscntrl(narrow(character)); }
int iswdigit(wint_t character) { return isdigit(narrow(character)); }
int iswgraph(wint_t character) { return isgraph(narrow(character)); }
int iswlower(wint_t character) { return islower(narrow(character)); }
int iswprint(wint_t character) { return isprint(narrow(character)); }
int iswpunct(wint_t character) { return ispunct(narrow(character)); }
int iswspace(wint_t character) { return isspace(narrow(character)); }
int iswupper(wint_t character) { return isupper(narrow(character)); }
int iswxdigit(wint_t character) { return isxdigit(narrow(character)); }

static const struct {
    const char *name;
    int (*has)(wint_t);
} classes[] = {
    {"alnum", iswalnum}, {"alpha", iswalpha}, {"blank", iswblank}, {"cntrl", iswcntrl},
    {"digit", iswdigit}, {"graph", iswgraph}, {"lower", iswlower}, {"print", iswprint},
    {"punct", iswpunct}, {"space", iswspace}, {"upper", iswupper}, {"xdigit", iswxdigit},
};

wctype_t wctype(const char *name) {
    wctype_t class = sizeof classes / sizeof *classes;
    while (class && strcmp(name, classes[class - 1].name)) class--;
    return class;
}

int iswctype(wint_t character, wctype_t class) { return class && classes[class - 1].has(character); }

enum { TO_LOWER = 1, TO_UPPER };

wint_t towlower(wint_t character) { return iswupper(character) ? character + ('a' - 'A') : character; }
wint_t towupper(wint_t character) { return iswlower(character) ? character - ('a' - 'A') : character; }
wctrans_t wctrans(const char *name) { return !strcmp(name, "tolower") ? TO_LOWER : !strcmp(name, "toupper") ? TO_UPPER : 0; }

wint_t towctrans(wint_t character, wctrans_t change) {
    return change == TO_LOWER ? towlower(character) : change == TO_UPPER ? towupper(character) : character;
}
