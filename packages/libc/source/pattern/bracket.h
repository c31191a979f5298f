/* What regular expressions and file name patterns share: characters, and bracket expressions such as [^a-z[:digit:]]. */
#ifndef BRACKET_H
#define BRACKET_H

#include "../text/locale.h"
#include <stddef.h>

/* A byte above 127 that is no part of a UTF-8 character is read as this plus the byte. */
enum { STRAY_BYTE = 0xdc00 };

/* Reads one character of text that ends at `end`, or at its zero if that is null, and steps over it. */
int __read_character(const char **text, const char *end);

/* Whether a character that was read is a whole one. Only in UTF-8 can it be anything else. */
static inline int is_whole(int character) { return current_locale() != LOCALE_UTF8 || character >> 8 != STRAY_BYTE >> 8; }

enum { BRACKET_IGNORES_CASE = 1, BRACKET_NEGATES_WITH_BANG = 2, BRACKET_HAS_ESCAPES = 4 };

/*
 * Tests a character against the bracket expression that `*pattern` is just inside, and steps past its end. Returns 1
 * or 0, or for a malformed expression a negated error of <regex.h>.
 */
int __match_bracket(const char **pattern, int character, int flags);

#endif
