#ifndef DIGITS_H
#define DIGITS_H

/* The value of a digit in any base up to 36, or 36 for any other character. */
static inline int digit_value(int character) {
    if (character >= '0' && character <= '9') return character - '0';
    character |= 'a' - 'A';
    return character >= 'a' && character <= 'z' ? character - 'a' + 10 : 36;
}

static inline int is_space(int character) { return character == ' ' || (character >= '\t' && character <= '\r'); }

/* Steps over white space and a sign, and says whether it was a minus. */
static inline int skip_sign(const char **text) {
    const char *next = *text;
    while (is_space(*next)) next++;
    *text = next + (*next == '-' || *next == '+');
    return *next == '-';
}

#endif
