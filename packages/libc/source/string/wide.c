#include <stdlib.h>
#include <string.h>
#include <wchar.h>

wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count) { return memcpy(to, from, count * sizeof *to); }
wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) { return memmove(to, from, count * sizeof *to); }

wchar_t *wmemset(wchar_t *to, wchar_t character, size_t count) {
    while (count) to[--count] = character;
    return to;
}

int wmemcmp(const wchar_t *left, const wchar_t *right, size_t count) {
    for (; count; count--, left++, right++) {
        if (*left != *right) return *left < *right ? -1 : 1;
    }
    return 0;
}

wchar_t *wmemchr(const wchar_t *text, wchar_t character, size_t count) {
    for (; count; count--, text++) {
        if (*text == character) return (wchar_t *)text;
    }
    return NULL;
}

size_t wcsnlen(const wchar_t *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length]) length++;
    return length;
}

size_t wcslen(const wchar_t *text) { return wcsnlen(text, -1); }
wchar_t *wcscpy(wchar_t *to, const wchar_t *from) { return wmemcpy(to, from, wcslen(from) + 1); }
wchar_t *wcscat(wchar_t *to, const wchar_t *from) { return wcsncat(to, from, -1); }
int wcscmp(const wchar_t *left, const wchar_t *right) { return wcsncmp(left, right, -1); }
int wcscoll(const wchar_t *left, const wchar_t *right) { return wcsncmp(left, right, -1); }
wchar_t *wcschr(const wchar_t *text, wchar_t character) { return wmemchr(text, character, wcslen(text) + 1); }

wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t count) {
    return wmemcpy(wmemset(to, 0, count), from, wcsnlen(from, count));
}

wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t limit) {
    size_t length = wcsnlen(from, limit);
    wmemcpy(to + wcslen(to), from, length)[length] = 0;
    return to;
}

wchar_t *wcsdup(const wchar_t *text) {
    wchar_t *copy = malloc((wcslen(text) + 1) * sizeof *text);
    return copy ? wcscpy(copy, text) : NULL;
}

size_t wcsxfrm(wchar_t *to, const wchar_t *from, size_t count) {
    if (wcslen(from) < count) wcscpy(to, from);
    return wcslen(from);
}

int wcsncmp(const wchar_t *left, const wchar_t *right, size_t limit) {
    for (; limit && *left && *left == *right; limit--) left++, right++;
    return wmemcmp(left, right, limit != 0);
}

wchar_t *wcsrchr(const wchar_t *text, wchar_t character) {
    for (size_t index = wcslen(text) + 1; index--;) {
        if (text[index] == character) return (wchar_t *)text + index;
    }
    return NULL;
}

wchar_t *wcsstr(const wchar_t *text, const wchar_t *pattern) {
    for (size_t length = wcslen(pattern); wcsncmp(text, pattern, length); text++) {
        if (!*text) return NULL;
    }
    return (wchar_t *)text;
}

static size_t span(const wchar_t *text, const wchar_t *set, int is_inside) {
    size_t length = 0;
    while (text[length] && (wcschr(set, text[length]) != NULL) == is_inside) length++;
    return length;
}

size_t wcsspn(const wchar_t *text, const wchar_t *accepted) { return span(text, accepted, 1); }
size_t wcscspn(const wchar_t *text, const wchar_t *rejected) { return span(text, rejected, 0); }

wchar_t *wcspbrk(const wchar_t *text, const wchar_t *sought) {
    text += span(text, sought, 0);
    return *text ? (wchar_t *)text : NULL;
}

wchar_t *wcstok(wchar_t *text, const wchar_t *separators, wchar_t **rest) {
    if (!text && !(text = *rest)) return NULL;
    text += span(text, separators, 1);
    if ((*rest = wcspbrk(text, separators))) *(*rest)++ = 0;
    return *text ? text : NULL;
}
