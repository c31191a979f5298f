#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

static size_t length_within(const char *text, size_t limit) {
    const char *end = memchr(text, 0, limit);
    return end ? (size_t)(end - text) : limit;
}

size_t strnlen(const char *text, size_t limit) { return length_within(text, limit); }

char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }

char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *strncpy(char *to, const char *from, size_t size) {
    size_t length = length_within(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *stpncpy(char *to, const char *from, size_t size) { return strncpy(to, from, size) + length_within(from, size); }

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

static char *copy_and_end(char *to, const char *from, size_t length) {
    to[length] = 0;
    return memcpy(to, from, length);
}

char *strncat(char *to, const char *from, size_t limit) {
    copy_and_end(to + strlen(to), from, length_within(from, limit));
    return to;
}

static char *duplicate(const char *text, size_t length) {
    char *copy = malloc(length + 1);
    return copy ? copy_and_end(copy, text, length) : NULL;
}

char *strdup(const char *text) { return duplicate(text, strlen(text)); }
char *strndup(const char *text, size_t limit) { return duplicate(text, length_within(text, limit)); }

size_t strxfrm(char *to, const char *from, size_t size) {
    size_t length = strlen(from);
    if (length < size) memcpy(to, from, length + 1);
    return length;
}

void *mempcpy(void *to, const void *from, size_t size) { return (char *)memcpy(to, from, size) + size; }

void *memccpy(void *to, const void *from, int last, size_t size) {
    const char *found = memchr(from, last, size);
    if (found) size = found + 1 - (const char *)from;
    memcpy(to, from, size);
    return found ? (char *)to + size : NULL;
}

void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *memory, size_t size) { memset(memory, 0, size); }
