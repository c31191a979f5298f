#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Prints an expression with its value, or with the error if it gave -1. */
#define SHOW(...) (errno = 0, show(#__VA_ARGS__, (long long)(__VA_ARGS__)))

static void show(const char *text, long long value) {
    if (value == -1) printf("%s: %s\n", text, strerrorname_np(errno));
    else printf("%s: %lld\n", text, value);
}
