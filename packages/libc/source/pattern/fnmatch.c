/*
 * On a mismatch, only the latest star takes one more character. That is enough: whatever an earlier star could take
 * by growing, the latest can take as well. So the time is at most the product of the two lengths.
 */
#include "bracket.h"
#include <fnmatch.h>
#include <regex.h>
#include <wctype.h>

/* Whether the character is one that no wildcard matches. */
static int must_be_literal(const char *name, const char *next, int flags) {
    int starts_name = next == name || (flags & FNM_PATHNAME && next[-1] == '/');
    return (*next == '/' && flags & FNM_PATHNAME) || (*next == '.' && flags & FNM_PERIOD && starts_name);
}

/* Matches one character against one element of the pattern that is not a star, and steps over both. */
static int matches_one(const char **pattern, const char *name, const char **next, int flags) {
    int is_literal_only = must_be_literal(name, *next, flags), has_escapes = !(flags & FNM_NOESCAPE);
    int character = __read_character(next, NULL), wanted = __read_character(pattern, NULL);
    if (wanted == '?') return !is_literal_only;
    if (wanted == '[') {
        int bracket_flags = BRACKET_NEGATES_WITH_BANG | (has_escapes ? BRACKET_HAS_ESCAPES : 0) | (flags & FNM_CASEFOLD ? BRACKET_IGNORES_CASE : 0);
        int result = __match_bracket(pattern, character, bracket_flags);
        /* A bracket that is never closed stands for itself. */
        if (result != -REG_EBRACK) return result > 0 && !is_literal_only;
    }
    if (wanted == '\\' && has_escapes) {
        if (!**pattern) return 0;
        wanted = __read_character(pattern, NULL);
    }
    return character == wanted || (flags & FNM_CASEFOLD && towlower(character) == towlower(wanted));
}

int fnmatch(const char *pattern, const char *name, int flags) {
    if (flags & ~(FNM_PATHNAME | FNM_NOESCAPE | FNM_PERIOD | FNM_LEADING_DIR | FNM_CASEFOLD)) return -1;
    const char *next = name, *after_star = NULL, *star_end = NULL;
    for (;;) {
        if (*pattern == '*') {
            if (*next == '.' && must_be_literal(name, next, flags)) return FNM_NOMATCH;
            after_star = ++pattern;
            star_end = next;
        } else if (!*pattern && (!*next || (*next == '/' && flags & FNM_LEADING_DIR))) {
            return 0;
        } else if (!*pattern || !*next || !matches_one(&pattern, name, &next, flags)) {
            if (!after_star || !*star_end || must_be_literal(name, star_end, flags)) return FNM_NOMATCH;
            __read_character(&star_end, NULL);
            pattern = after_star;
            next = star_end;
        }
    }
}
