#include <ctype.h>
#include <limits.h>
#include <string.h>

static int order(unsigned char left, unsigned char right) {
#if UCHAR_MAX > INT_MAX
    if ((left | right) > INT_MAX) return (left > right) - (left < right);
#endif
    return left - right;
}

int strncmp(const char *left, const char *right, size_t limit) {
    for (; limit; limit--, left++, right++) {
        if (*left != *right || !*left) return order(*left, *right);
    }
    return 0;
}

int strncasecmp(const char *left, const char *right, size_t limit) {
    for (; limit; limit--, left++, right++) {
        int difference = *left == *right ? 0 : order(tolower(*left), tolower(*right));
        if (difference || !*left) return difference;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, -1); }
int strcoll(const char *left, const char *right) { return strcmp(left, right); }
int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }
