#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* A program that only asserts should not pay for printf. */
void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    char number[6], *first = number + sizeof number - 1;
    for (*first = 0; line; line /= 10) *--first = '0' + line % 10;
    const char *parts[] = {file, ":", first, ": ", function, ": Assertion `", condition, "' failed.\n", NULL};
    for (const char **part = parts; *part; part++) fputs(*part, stderr);
    abort();
}
