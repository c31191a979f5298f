/* <string.h> at every small size and alignment, <ctype.h>, sorting and random numbers. */
#define _GNU_SOURCE
#include "random.h"
#include <ctype.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char memory[1400], *a, *b;
static size_t n;

static void scramble(void) {
    int size = below(4) ? 40 : 300;
    for (int index = 0; index < 700; index++) memory[index] = below(size) ? "abaaaA\x80\x01"[below(8)] : 0;
    memory[699] = 0;
    a = memory + below(size), b = memory + 350 + below(40), n = below(size);
    if (below(2)) memmove(b, a, below(size));
}

static int sign(int value) { return (value > 0) - (value < 0); }
static long place(const void *address) { return address ? (const char *)address - memory : -1; }

#define TRY(call)                                                                                         \
    for (int round = 0; round < ROUNDS / 4; round++) scramble(), mix_int(call), mix(memory, sizeof memory); \
    printf("%s %x\n", #call, digest), digest = 0

static int by_first_byte(const void *left, const void *right) { return *(const char *)left - *(const char *)right; }

int main(void) {
    char *far = memory + 700;
    TRY(place(memcpy(b, a, n % 50))); TRY(place(memcpy(far + n % 7, a, n))); TRY(place(memset(a, 0x1c3, n)));
    TRY(place(memmove(a, memory + below(80), n))); TRY(sign(memcmp(a, b, n))); TRY(place(memchr(a, 0x180, n)));
    TRY(strlen(a)); TRY(strnlen(a, n)); TRY(sign(strcmp(a, b))); TRY(sign(strncmp(a, b, n)));
    TRY(sign(strcasecmp(a, b))); TRY(place(strchr(a, "b\x80\x01z"[n % 5]))); TRY(place(strrchr(a, "b\x80z"[n % 4])));
    TRY(place(strstr(a, b))); TRY(place(memmem(a, n, b, n % 5))); TRY(place(strcasestr(a, "aAb")));
    TRY(strspn(a, "ab")); TRY(strcspn(a, "A\x80")); TRY(place(strpbrk(a, "\x01"))); TRY(place(memrchr(a, 'b', n)));
    TRY(place(strcpy(far, a))); TRY(place(strncpy(far, a, n))); TRY(place(stpcpy(far, a)));
    TRY(place(strncat(strcpy(far, "x"), a, n))); TRY(place(memccpy(far, a, 'A', n)));
    TRY(place(strtok(a, "a")) * 999 + place(strtok(NULL, "ab"))); TRY(place(strsep(&a, "b")) * 999 + place(a));
    TRY((qsort(memory, n % 50, 1 + n % 13, by_first_byte), 0)); TRY((qsort(memory, n / 2, 4 << n % 2, by_first_byte), 0));

    for (int c = -1; c < 256; c++) {
        int classes[] = {isalnum(c), isalpha(c), isblank(c), iscntrl(c), isdigit(c), isgraph(c),
                         islower(c), isprint(c), ispunct(c), isspace(c), isupper(c), isxdigit(c)};
        for (int index = 0; index < 12; index++) putchar('0' + !!classes[index]);
        printf(" %d %d\n", tolower(c), toupper(c));
    }
    for (int error = 0; error <= 40; error++) puts(strerror(error));
    const char *paths[] = {"", "/", "a", "/a", "a/b//", "/a/b/c", "a/"};
    for (int index = 0; index < 7; index++) {
        printf("%s %s\n", dirname(strcpy(memory, paths[index])), basename(strcpy(far, paths[index])));
    }
    for (unsigned seed = 0; seed < 4; seed++) {
        if (seed) srand(seed * 1234567891), srand48(seed);
        printf("%d %a %d\n", rand(), drand48(), rand_r(&(unsigned){seed}));
    }
}
