#ifndef UTF8_H
#define UTF8_H

#include <errno.h>
#include <uchar.h>

enum { LONGEST_UTF8 = 4 };

#define INVALID ((size_t)-1)
#define INCOMPLETE ((size_t)-2)

static inline size_t invalid(void) {
    errno = EILSEQ;
    return INVALID;
}

/* `c32rtomb` and `mbrtoc32` for UTF-8, whatever the locale. Only `code` may be a null pointer. */
size_t __encode_utf8(char *bytes, char32_t code);
size_t __decode_utf8(char32_t *code, const char *bytes, size_t size, mbstate_t *state);

#endif
