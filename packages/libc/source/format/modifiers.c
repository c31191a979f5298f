#include "format.h"

#define LENGTH_OF(type) (sizeof(type) == sizeof(int) ? LENGTH_INT : LENGTH_LONG)

enum length __read_length(const char **format) {
    for (enum length length = LENGTH_INT;; ++*format) {
        int letter = **format;
        if (letter == 'l') length++;
        else if (letter == 'h') length--;
        else if (letter == 'z' || letter == 't') length = LENGTH_OF(size_t);
        else if (letter == 'L' || letter == 'j' || letter == 'q') length = LENGTH_LONG_LONG;
        else return length;
    }
}

int __read_number(const char **format) {
    int number = 0;
    const char *next = *format;
    for (; *next >= '0' && *next <= '9'; next++) {
        number = number < __INT_MAX__ / 10 ? number * 10 + (*next - '0') : __INT_MAX__;
    }
    *format = next;
    return number;
}

void __store_integer(void *target, enum length length, int value) {
    if (length == LENGTH_LONG_LONG) *(long long *)target = value;
    else if (length == LENGTH_LONG) *(long *)target = value;
    else if (sizeof(int) == 1 || length == LENGTH_INT) *(int *)target = value;
    else if (length == LENGTH_SHORT) *(short *)target = value;
    else *(char *)target = value;
}
