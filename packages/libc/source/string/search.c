#define _GNU_SOURCE
#include <string.h>

char *strrchr(const char *text, int character) {
    for (const char *next = text + strlen(text) + 1; next != text;) {
        if (*--next == (char)character) return (char *)next;
    }
    return NULL;
}

void *memrchr(const void *memory, int value, size_t size) {
    for (const char *bytes = memory; size--;) {
        if (bytes[size] == (char)value) return (void *)(bytes + size);
    }
    return NULL;
}

char *strchrnul(const char *text, int character) {
    char *found = strchr(text, character);
    return found ? found : (char *)text + strlen(text);
}

/*
 * Slides a hash of the last `length` characters along the text, and compares only where it equals the pattern's, so
 * that repetitive input does not take quadratic time. A `size` of -1 means that the text ends at its zero.
 */
static char *find_by_hash(const char *text, size_t size, const char *pattern, size_t length) {
    enum { FACTOR = 16381 };
    unsigned wanted = 0, hash = 0, oldest_weight = 1;
    for (size_t index = 0; index < length; index++) {
        wanted = wanted * FACTOR + pattern[index];
        oldest_weight *= FACTOR;
    }
    for (size_t end = 0; end < size && (text[end] || size != (size_t)-1);) {
        hash = hash * FACTOR + text[end];
        if (end >= length) hash -= oldest_weight * text[end - length];
        end++;
        if (hash == wanted && end >= length && !memcmp(text + end - length, pattern, length)) {
            return (char *)text + end - length;
        }
    }
    return NULL;
}

/* Skipping to the first character is quickest, until a candidate fails only after this many more. */
enum { LONG_FALSE_START = 16 };

char *strstr(const char *text, const char *pattern) {
    if (!*pattern) return (char *)text;
    for (; (text = strchr(text, *pattern)); text++) {
        size_t matched = 1;
        while (pattern[matched] && pattern[matched] == text[matched]) matched++;
        if (!pattern[matched]) return (char *)text;
        if (matched > LONG_FALSE_START) return find_by_hash(text, -1, pattern, strlen(pattern));
    }
    return NULL;
}

void *memmem(const void *memory, size_t size, const void *pattern, size_t length) {
    return length ? find_by_hash(memory, size, pattern, length) : (void *)memory;
}

char *strcasestr(const char *text, const char *pattern) {
    for (size_t length = strlen(pattern); strncasecmp(text, pattern, length); text++) {
        if (!*text) return NULL;
    }
    return (char *)text;
}

/* Sets are nearly always a few characters, for which a scan beats building a table. */
static inline int contains(const char *set, char character) {
    while (*set && *set != character) set++;
    return *set != 0;
}

size_t strspn(const char *text, const char *accepted) {
    const char *end = text;
    while (contains(accepted, *end)) end++;
    return end - text;
}

char *strpbrk(const char *text, const char *sought) {
    text += strcspn(text, sought);
    return *text ? (char *)text : NULL;
}

static char *next_token(char *text, const char *separators, char **rest) {
    if (!text) text = *rest;
    if (!text) return NULL;
    text += strspn(text, separators);
    char *end = text + strcspn(text, separators);
    *rest = *end ? end + 1 : end;
    if (end == text) return NULL;
    if (*end) *end = 0;
    return text;
}

char *strtok_r(char *text, const char *separators, char **rest) { return next_token(text, separators, rest); }

char *strtok(char *text, const char *separators) {
    static char *rest;
    return next_token(text, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
    char *field = *rest;
    if (field && (*rest = strpbrk(field, separators))) *(*rest)++ = 0;
    return field;
}
