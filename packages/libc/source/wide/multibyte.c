/* Multibyte characters are UTF-8, as RFC 3629 has it: the shortest form only, and no surrogates. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>

#define INVALID ((size_t)-1)
#define INCOMPLETE ((size_t)-2)
#define FROM_STATE ((size_t)-3)

static size_t invalid(void) {
    errno = EILSEQ;
    return INVALID;
}

/* Zero for what is not a character. */
static int encoded_length(char32_t code) {
    if (code >> 11 == 0xd800 >> 11 || code > 0x10ffff) return 0;
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

size_t c32rtomb(char *bytes, char32_t code, mbstate_t *state) {
    (void)state;
    if (!bytes) return 1;
    int length = encoded_length(code);
    if (!length) return invalid();
    for (int index = length - 1; index > 0; index--, code >>= 6) bytes[index] = 0x80 | (code & 0x3f);
    bytes[0] = length == 1 ? code : 0xff00 >> length | code;
    return length;
}

size_t mbrtoc32(char32_t *code, const char *bytes, size_t size, mbstate_t *state) {
    static mbstate_t own_state;
    if (!state) state = &own_state;
    if (!bytes) code = NULL, bytes = "", size = 1;
    for (size_t used = 0; used < size;) {
        unsigned char byte = bytes[used++];
        if (!state->__missing) {
            if (byte >= 0x80 && (byte < 0xc2 || byte > 0xf4)) return invalid();
            state->__length = state->__missing = byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
            state->__bits = byte & 0xff >> state->__length;
        } else if (byte >> 6 == 2) {
            state->__bits = state->__bits << 6 | (byte & 0x3f);
        } else {
            *state = (mbstate_t){0};
            return invalid();
        }
        if (--state->__missing) continue;
        mbstate_t whole = *state;
        *state = (mbstate_t){0};
        if (encoded_length(whole.__bits) != whole.__length) return invalid();
        if (code) *code = whole.__bits;
        return whole.__bits ? used : 0;
    }
    return INCOMPLETE;
}

/* Between the two halves of a surrogate pair, the state has bits although nothing is missing. */

size_t mbrtoc16(char16_t *unit, const char *bytes, size_t size, mbstate_t *state) {
    static mbstate_t own_state;
    if (!state) state = &own_state;
    char32_t code = state->__bits;
    size_t used = code && !state->__missing ? FROM_STATE : mbrtoc32(&code, bytes, size, state);
    if (used == INVALID || used == INCOMPLETE) return used;
    state->__bits = code > 0xffff ? 0xdc00 | (code & 0x3ff) : 0;
    if (unit && bytes) *unit = code > 0xffff ? 0xd800 + ((code - 0x10000) >> 10) : code;
    return used;
}

size_t c16rtomb(char *bytes, char16_t unit, mbstate_t *state) {
    static mbstate_t own_state;
    if (!state) state = &own_state;
    char32_t first = state->__bits;
    state->__bits = bytes && !first && unit >> 10 == 0xd800 >> 10 ? unit : 0;
    if (state->__bits) return 0;
    if (!first || !bytes) return c32rtomb(bytes, unit, state);
    if (unit >> 10 != 0xdc00 >> 10) return invalid();
    return c32rtomb(bytes, 0x10000 + ((first & 0x3ff) << 10 | (unit & 0x3ff)), state);
}

size_t mbrtowc(wchar_t *code, const char *bytes, size_t size, mbstate_t *state) {
    return mbrtoc32((char32_t *)code, bytes, size, state);
}

size_t wcrtomb(char *bytes, wchar_t code, mbstate_t *state) { return c32rtomb(bytes, code, state); }
size_t mbrlen(const char *bytes, size_t size, mbstate_t *state) { return mbrtoc32(NULL, bytes, size, state); }
int mbsinit(const mbstate_t *state) { return !state || (!state->__bits && !state->__missing); }
wint_t btowc(int byte) { return byte != EOF && (unsigned char)byte < 0x80 ? (unsigned char)byte : WEOF; }
int wctob(wint_t code) { return code < 0x80 ? (int)code : EOF; }
int wctomb(char *bytes, wchar_t code) { return bytes ? (int)c32rtomb(bytes, code, NULL) : 0; }
int mblen(const char *bytes, size_t size) { return mbtowc(NULL, bytes, size); }

int mbtowc(wchar_t *code, const char *bytes, size_t size) {
    size_t used = mbrtowc(code, bytes, size, &(mbstate_t){0});
    return used == INCOMPLETE ? invalid() : used;
}

size_t mbsrtowcs(wchar_t *to, const char **from, size_t capacity, mbstate_t *state) {
    mbstate_t copy = state ? *state : (mbstate_t){0};
    const char *next = *from;
    size_t count = 0;
    for (; !to || count < capacity; count++) {
        size_t used = mbrtowc(to ? to + count : NULL, next, MB_CUR_MAX, to && state ? state : &copy);
        if (used == INVALID) return INVALID;
        next = used ? next + used : NULL;
        if (to) *from = next;
        if (!next) break;
    }
    return count;
}

size_t wcsrtombs(char *to, const wchar_t **from, size_t capacity, mbstate_t *state) {
    size_t length = 0;
    for (const wchar_t *next = *from; !to || length < capacity; next++) {
        char bytes[4];
        size_t size = c32rtomb(bytes, *next, state);
        if (size == INVALID) return INVALID;
        if (to && length + size > capacity) break;
        if (to) memcpy(to + length, bytes, size), *from = *next ? next + 1 : NULL;
        if (!*next) break;
        length += size;
    }
    return length;
}

size_t mbstowcs(wchar_t *to, const char *from, size_t capacity) { return mbsrtowcs(to, &from, capacity, NULL); }
size_t wcstombs(char *to, const wchar_t *from, size_t capacity) { return wcsrtombs(to, &from, capacity, NULL); }
