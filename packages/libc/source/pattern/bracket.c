#include "../wide/utf8.h"
#include "bracket.h"
#include <regex.h>
#include <string.h>
#include <wctype.h>

int __read_character(const char **text, const char *end) {
    unsigned char byte = *(*text)++;
    if (byte < 0x80) return byte;
    char32_t code;
    int earlier_error = errno;
    size_t size = INVALID;
    if (current_locale() == LOCALE_UTF8) size = __decode_utf8(&code, *text - 1, end ? end - *text + 1 : LONGEST_UTF8, &(mbstate_t){0});
    errno = earlier_error;
    if (size > LONGEST_UTF8) return STRAY_BYTE + byte;
    *text += size - 1;
    return code;
}

/* One member of the list: a character, or a class if `class` is not zero. */
struct member {
    int character;
    wctype_t class;
    /* Whether it may be an end of a range. */
    int is_plain;
};

/* member: '[:' name ':]' | '[=' character '=]' | '[.' character '.]' | character */
static int read_member(const char **pattern, int flags, struct member *member) {
    const char *next = *pattern;
    int mark = *next == '[' && next[1] && strchr(":=.", next[1]) ? next[1] : 0;
    *member = (struct member){.is_plain = !mark || mark == '.'};
    if (!mark) {
        if (*next == '\\' && flags & BRACKET_HAS_ESCAPES) ++*pattern;
        if (!**pattern) return -REG_EBRACK;
        member->character = __read_character(pattern, NULL);
        return 0;
    }
    const char *name = next + 2, *end = strstr(name, (char[]){mark, ']', 0});
    if (!end) return -REG_EBRACK;
    *pattern = end + 2;
    if (mark != ':') {
        member->character = __read_character(&name, NULL);
        return name == end ? 0 : -REG_ECOLLATE;
    }
    char class[sizeof "xdigit"] = "";
    if (end - name < (int)sizeof class) member->class = wctype(strncat(class, name, end - name));
    return member->class ? 0 : -REG_ECTYPE;
}

/* bracket: '^'? (member | member '-' member)+ ']', where a first ']' and a first or last '-' are members */
int __match_bracket(const char **pattern, int character, int flags) {
    const char *next = *pattern;
    int is_negated = *next == '^' || (*next == '!' && flags & BRACKET_NEGATES_WITH_BANG), is_found = 0;
    int cases[] = {character, towlower(character), towupper(character)}, case_count = flags & BRACKET_IGNORES_CASE ? 3 : 1;
    next += is_negated;
    do {
        struct member low, high;
        int error = read_member(&next, flags, &low);
        high = low;
        if (!error && *next == '-' && next[1] && next[1] != ']') {
            next++;
            error = read_member(&next, flags, &high);
            int is_chained = *next == '-' && next[1] != ']';
            int is_sound = low.is_plain && high.is_plain && low.character <= high.character && !is_chained;
            /* In a file name pattern, a range that runs backwards is merely empty. */
            if (!error && !is_sound && !(flags & BRACKET_NEGATES_WITH_BANG)) error = -REG_ERANGE;
        }
        if (error) return error;
        for (int index = 0; index < case_count; index++) {
            int tested = cases[index];
            is_found |= low.class ? iswctype(tested, low.class) != 0 : tested >= low.character && tested <= high.character;
        }
    } while (*next != ']');
    *pattern = next + 1;
    return is_found != is_negated;
}
