/* printf, scanf and the strto functions, on seeded conversions and numerals. */
#include "random.h"
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *conversion(const char *flags, const char *length, const char *letters) {
    static char format[40];
    char *end = format + sprintf(format, "[%%");
    for (; *flags; flags++) {
        if (below(4) == 0) *end++ = *flags;
    }
    if (below(2)) end += sprintf(end, "%d", 1 + below(30));
    if (below(2)) end += sprintf(end, ".%d", below(below(8) ? 20 : 90));
    sprintf(end, "%s%c]", length, letters[below(strlen(letters))]);
    return format;
}

static void show(const char *format, ...) {
    char text[200];
    va_list arguments;
    __builtin_va_start(arguments, format);
    int count = vsnprintf(text, sizeof text, format, arguments);
    __builtin_va_end(arguments);
    printf("%s %d %s\n", format, count, text);
}

static long double any_real(int max_exponent) {
    static const long double special[] = {0, -0.0, INFINITY, NAN, 0.5, 2.5, 9.5, 0.125, 1e15, 1e-5};
    if (below(8) == 0) return special[below(10)];
    return ldexpl((long long)next_bits() >> below(64), below(9) ? -below(70) : below(2 * max_exponent) - max_exponent - 90);
}

static void parse_real(const char *text) {
    char *end;
    errno = 0;
    double value = strtod(text, &end);
    int overflows = isinf(value) && errno == ERANGE;
    printf("%.60s %a %d %d %a %La\n", text, value, (int)(end - text), overflows, strtof(text, NULL), strtold(text, NULL));
}

static void parse_integer(const char *text, int base) {
    char *end;
    errno = 0;
    long long value = strtoll(text, &end, base);
    printf("%s %d: %lld %d %d", text, base, value, (int)(end - text), errno);
    printf(" %llu %ld %lu\n", strtoull(text, NULL, base), strtol(text, NULL, base), strtoul(text, NULL, base));
}

static void scan(const char *text, const char *format) {
    union { char text[40]; long long number; } first = {0}, second = {0};
    int used = -1, count = sscanf(text, format, &first, &second, &used);
    printf("'%s' '%s' %d %llx %llx %d\n", text, format, count, first.number, second.number, used);
}

int main(void) {
    static const char *const narrow[] = {"", "h", "hh"};
    char text[1200];
    for (int round = 0; round < ROUNDS; round++) {
        show(conversion("-+ #0", narrow[below(3)], "diouxX"), (int)next_bits() >> below(32));
        show(conversion("-+ #0", "ll", "diouxX"), (long long)next_bits() >> below(64));
        show(conversion("-", "", "s"), &"some text"[below(10)]);
        show(conversion("-+ 0", "", "aefgAEFG"), (double)any_real(DBL_MAX_EXP));
        show(conversion("-+ #0", "L", "aef"), any_real(LDBL_MAX_EXP));

        sprintf(text, below(4) ? "%.*Le" : "%.*La", below(25), any_real(below(9) ? DBL_MAX_EXP : LDBL_MAX_EXP));
        parse_real(text);
        /* Exactly halfway between two doubles, and then a little more. */
        double value = any_real(DBL_MAX_EXP);
        sprintf(text, "%.800Le", value / 2.0L + nextafter(value, 0) / 2.0L);
        parse_real(text);
        if (isfinite(value)) strchr(text, 'e')[-1] = '1';
        parse_real(text);
        sprintf(text, below(2) ? "%lld%d" : "%#llx", (long long)next_bits() >> below(64), below(10));
        parse_integer(text, (int[]){0, 8, 10, 16, 36}[below(5)]);
    }
    show("%*d|%-*d|%.*f|%c|%5c|%%|%p|%p|%#g|%#.0f", -4, 1, 3, 2, -1, 0.5, 'a', 'b', (void *)0, (void *)0xbeef, 1.5, 2.0);
    show("%zu %td %jd %" PRIu64 " %" PRIx32, (size_t)-1, (ptrdiff_t)-2, INTMAX_MIN, UINT64_MAX, UINT32_MAX);
    show("%2$s %1$d %2$.2s %3$*1$.1f %4$lld %%", 6, "text", 2.25, 1LL << 40);

    const char *numerals[] = {"", "-", " +.5x", ".", "1e", "1e+", "0x", "0x.p1", "0x1p", "infinit", "-INFINITY", "nan(1)x",
                              "1e999999999999", "1e-999999999999", "0e99999", "0x1p99999999999", "2.4703282292062328e-324",
                              "1.7976931348623158e308", "1e5000", "1e-5000", "000.00100", "9223372036854775808", "-0x"};
    for (size_t index = 0; index < sizeof numerals / sizeof *numerals; index++) {
        parse_real(numerals[index]);
        parse_integer(numerals[index], 0);
    }
    const char *texts[] = {"", "  ", "12 34", "-0x1f 017", "abc def", "1.5e3,2", "x=7%8", "123456", "a]b-c", "inf 1"};
    const char *formats[] = {"%d%d%n", "%i %i%n", "%s%s%n", "%f,%lf%n", "x=%hhd%%%lld%n", "%2d%3x%n", "%c %c%n",
                             "%[]a-b]%[^c]%n", "%*d %u", "%4s%o%n"};
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) scan(texts[row], formats[column]);
    }

    errno = ENOENT;
    printf("%m|%.6m|%qd\n", 1LL << 40);
    char *word, *rest;
    int first, second;
    int count = sscanf("short a-rather-long-word-that-outgrows-its-first-memory, 1", "%ms %m[^,]", &word, &rest);
    printf("%d %s %s\n", count, word, rest);
    count = sscanf("1 2", "%2$d %1$d", &first, &second);
    printf("%d %d %d\n", count, first, second);
}
