/* A char is already a whole word here, so the plain loops are both the smallest and the fastest. */
#include <string.h>

void *memcpy(void *destination, const void *source, size_t size) {
    char *to = destination;
    for (const char *from = source; size; size--) *to++ = *from++;
    return destination;
}

void *memmove(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    if (to <= from) return memcpy(to, from, size);
    while (size--) to[size] = from[size];
    return destination;
}

void *memset(void *destination, int value, size_t size) {
    for (char *to = destination; size; size--) *to++ = value;
    return destination;
}

static int order(unsigned char left, unsigned char right) {
    /* The difference of two 16-bit units need not fit in an int. */
    if ((left | right) > __INT_MAX__) return (left > right) - (left < right);
    return left - right;
}

int memcmp(const void *first, const void *second, size_t size) {
    for (const char *left = first, *right = second; size; size--, left++, right++) {
        if (*left != *right) return order(*left, *right);
    }
    return 0;
}

void *memchr(const void *memory, int value, size_t size) {
    for (const char *next = memory; size; size--, next++) {
        if (*next == value) return (void *)next;
    }
    return NULL;
}

size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return end - text;
}

char *strchr(const char *text, int character) {
    for (; *text != character; text++) {
        if (!*text) return NULL;
    }
    return (char *)text;
}

int strcmp(const char *left, const char *right) {
    while (*left && *left == *right) left++, right++;
    return order(*left, *right);
}

size_t strcspn(const char *text, const char *rejected) {
    const char *end = text;
    while (!strchr(rejected, *end)) end++;
    return end - text;
}
