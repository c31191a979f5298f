/* Converting between wide characters and the multibyte characters of the locale. */
#include "../text/locale.h"
#include "utf8.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>

#define FROM_STATE ((size_t)-3)

/* In the "C" locale a byte above 127 stands for a low surrogate, so that any text converts and comes back unchanged.
   The numbers are musl's, which gnulib knows. */
enum { BYTE_ESCAPE = 0xdf00 };

size_t c32rtomb(char *bytes, char32_t code, mbstate_t *state) {
    if (!bytes) return 1;
    if (current_locale() != LOCALE_C) return __encode_utf8(bytes, code);
    if (code >= 0x80 && code >> 7 != (BYTE_ESCAPE + 0x80) >> 7) return invalid();
    *bytes = code;
    return 1;
}

size_t mbrtoc32(char32_t *code, const char *bytes, size_t size, mbstate_t *state) {
    static mbstate_t own_state;
    if (!bytes) code = NULL, bytes = "", size = 1;
    if (current_locale() != LOCALE_C) return __decode_utf8(code, bytes, size, state ? state : &own_state);
    if (size == 0) return INCOMPLETE;
    if (code) *code = btowc((unsigned char)*bytes);
    return *bytes != 0;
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
int wctomb(char *bytes, wchar_t code) { return bytes ? (int)c32rtomb(bytes, code, NULL) : 0; }
int mblen(const char *bytes, size_t size) { return mbtowc(NULL, bytes, size); }

wint_t btowc(int byte) {
    if (byte == EOF) return WEOF;
    return (unsigned char)byte < 0x80 ? (unsigned char)byte : current_locale() == LOCALE_C ? BYTE_ESCAPE + (unsigned char)byte : WEOF;
}

int wctob(wint_t code) {
    char bytes[4];
    return code < 0x80 || (current_locale() == LOCALE_C && c32rtomb(bytes, code, NULL) == 1) ? (unsigned char)code : EOF;
}

int mbtowc(wchar_t *code, const char *bytes, size_t size) {
    size_t used = mbrtowc(code, bytes, size, &(mbstate_t){0});
    return used == INCOMPLETE ? invalid() : used;
}

size_t mbsnrtowcs(wchar_t *to, const char **from, size_t size, size_t capacity, mbstate_t *state) {
    static mbstate_t own_state;
    if (!state) state = &own_state;
    /* Merely counting changes neither the state nor `from`. */
    mbstate_t copy = *state;
    const char *next = *from;
    size_t count = 0;
    for (; size && (!to || count < capacity); count++) {
        size_t used = mbrtowc(to ? to + count : NULL, next, size, to ? state : &copy);
        if (used == INVALID) return INVALID;
        next = used == INCOMPLETE ? next + size : used ? next + used : NULL;
        if (to) *from = next;
        if (used == INCOMPLETE || !next) break;
        size -= used;
    }
    return count;
}

size_t wcsnrtombs(char *to, const wchar_t **from, size_t count, size_t capacity, mbstate_t *state) {
    size_t length = 0;
    for (const wchar_t *next = *from; count-- && (!to || length < capacity); next++) {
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

size_t mbsrtowcs(wchar_t *to, const char **from, size_t capacity, mbstate_t *state) {
    return mbsnrtowcs(to, from, -1, capacity, state);
}

size_t wcsrtombs(char *to, const wchar_t **from, size_t capacity, mbstate_t *state) {
    return wcsnrtombs(to, from, -1, capacity, state);
}

size_t mbstowcs(wchar_t *to, const char *from, size_t capacity) { return mbsrtowcs(to, &from, capacity, &(mbstate_t){0}); }
size_t wcstombs(char *to, const wchar_t *from, size_t capacity) { return wcsrtombs(to, &from, capacity, NULL); }
