/* The string functions that POSIX, BSD and glibc add, beyond those that are found beside their ISO C relatives. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

char *index(const char *text, int character) { return strchr(text, character); }
char *rindex(const char *text, int character) { return strrchr(text, character); }
void *rawmemchr(const void *memory, int value) { return memchr(memory, value, __PTRDIFF_MAX__); }
int ffsl(long bits) { return bits ? __builtin_ctzl(bits) + 1 : 0; }
int ffsll(long long bits) { return bits ? __builtin_ctzll(bits) + 1 : 0; }

size_t strlcpy(char *to, const char *from, size_t size) {
    if (size) *to = 0, strncat(to, from, size - 1);
    return strlen(from);
}

size_t strlcat(char *to, const char *from, size_t size) {
    size_t length = strnlen(to, size);
    return length + strlcpy(to + length, from, size - length);
}

/* The stores are volatile, so that they stay even where the optimiser sees that nothing reads them. */
void explicit_bzero(void *memory, size_t size) {
    while (size) ((volatile char *)memory)[--size] = 0;
}

void swab(const void *from, void *to, ssize_t size) {
    for (ssize_t index = 0; index + 1 < size; index += 2) {
        char first = ((const char *)from)[index], second = ((const char *)from)[index + 1];
        ((char *)to)[index] = second;
        ((char *)to)[index + 1] = first;
    }
}

/* Runs of digits compare as numbers, or as fractions if they start with a zero: 000 < 00 < 01 < 010 < 09 < 0 < 1 < 10. */
int strverscmp(const char *left_text, const char *right_text) {
    const unsigned char *left = (const unsigned char *)left_text, *right = (const unsigned char *)right_text;
    size_t at = 0, run = 0;
    for (; left[at] == right[at]; at++) {
        if (!left[at]) return 0;
        if (!isdigit(left[at])) run = at + 1;
    }
    if (left[run] - '1' < 9U && right[run] - '1' < 9U) {
        size_t end = at;
        while (isdigit(left[end]) && isdigit(right[end])) end++;
        if (isdigit(left[end]) != isdigit(right[end])) return isdigit(left[end]) ? 1 : -1;
    } else if (run < at && run + strspn(left_text + run, "0") >= at && isdigit(left[at]) != isdigit(right[at])) {
        return isdigit(left[at]) ? -1 : 1;
    }
    return left[at] - right[at];
}

int getsubopt(char **rest, char *const *names, char **value) {
    char *option = *rest;
    *rest = strchrnul(option, ',');
    if (**rest) *(*rest)++ = 0;
    size_t length = strcspn(option, "=");
    for (int index = 0; names[index]; index++) {
        if (strlen(names[index]) != length || strncmp(option, names[index], length)) continue;
        *value = option[length] ? option + length + 1 : NULL;
        return index;
    }
    *value = option;
    return -1;
}

/* Wide strings */

wchar_t *wmempcpy(wchar_t *to, const wchar_t *from, size_t count) { return wmemcpy(to, from, count) + count; }
wchar_t *wcpcpy(wchar_t *to, const wchar_t *from) { return wcscpy(to, from) + wcslen(from); }
wchar_t *wcpncpy(wchar_t *to, const wchar_t *from, size_t count) { return wcsncpy(to, from, count) + wcsnlen(from, count); }
int wcscasecmp(const wchar_t *left, const wchar_t *right) { return wcsncasecmp(left, right, -1); }

int wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t limit) {
    for (; limit; limit--, left++, right++) {
        int difference = towlower(*left) - towlower(*right);
        if (difference || !*left) return difference;
    }
    return 0;
}
