/* The string functions read whole vectors, and must still not touch the page after a string, or the one before it. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096, LONGEST = 150 };

static unsigned hash;
static void note(long value) { hash = hash * 31 + value; }
static int sign(int value) { return (value > 0) - (value < 0); }
static long place(const void *found, const char *text) { return found ? (const char *)found - text : -1; }

static void try(char *text, char *other, int length) {
    for (int index = 0; index < length; index++) text[index] = 128 + index % 100;
    text[length] = 0;
    memcpy(other, text, length + 1);
    note(strlen(text) + strcspn(text, "") + strcspn(text, "ab\xb0") + strcspn(text, "\x90\x85"));
    note(place(strchr(text, 'x'), text) + place(strchr(text, 0), text) + place(memchr(text, 0xa0, length + 1), text));
    note(sign(strcmp(text, other)) + sign(memcmp(text, other, length + 1)) + memcmp(text + length + 1, other, 0));
    for (int index = 0; index < length; index += 1 + length / 8) {
        other[index] ^= 0x80;
        note(sign(strcmp(text, other)) * 9 + sign(memcmp(other, text, length)) * 3 + sign(memcmp(text, other, index)));
        other[index] ^= 0x80;
        memmove(text + index, text, length - index);
        memmove(other, other + index, length - index);
        memset(other, index, length - index);
        for (int at = 0; at <= length; at++) note((text[at] & 255) << 8 | (other[at] & 255));
        memcpy(other, text, length + 1);
    }
}

int main(void) {
    char *pages = mmap(NULL, 5 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int page = 0; page < 5; page += 2) mprotect(pages + page * PAGE, PAGE, PROT_NONE);
    for (int length = 0; length <= LONGEST; length++) {
        char *first = pages + 2 * PAGE - length - 1, *second = pages + 4 * PAGE - length - 1;
        try(first, second, length);
        try(first, second - length % 19, length);
        try(pages + PAGE + length % 17, second, length);
        if (length % 10 == 0) printf("%d %08x\n", length, hash);
    }
}
