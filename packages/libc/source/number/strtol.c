#include "digits.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define INTEGER unsigned long
#define PARSE parse_long
#include "parse-integer.h"

#define INTEGER unsigned long long
#define PARSE parse_long_long
#include "parse-integer.h"

long strtol(const char *text, char **end, int base) { return parse_long(text, end, base, 1); }
unsigned long strtoul(const char *text, char **end, int base) { return parse_long(text, end, base, 0); }
long long strtoll(const char *text, char **end, int base) { return parse_long_long(text, end, base, 1); }
unsigned long long strtoull(const char *text, char **end, int base) { return parse_long_long(text, end, base, 0); }
intmax_t strtoimax(const char *text, char **end, int base) { return parse_long_long(text, end, base, 1); }
uintmax_t strtoumax(const char *text, char **end, int base) { return parse_long_long(text, end, base, 0); }

long atol(const char *text) { return parse_long(text, NULL, 10, 1); }
long long atoll(const char *text) { return parse_long_long(text, NULL, 10, 1); }

int atoi(const char *text) {
    int is_negative = skip_sign(&text);
    unsigned value = 0;
    while (*text >= '0' && *text <= '9') value = value * 10 + (*text++ - '0');
    return is_negative ? -value : value;
}
