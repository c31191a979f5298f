/* The wide functions that format or parse turn their text into UTF-8 and leave the work to the narrow ones. */
#include "../format/format.h"
#include "../stream/stream.h"
#include "utf8.h"
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <wchar.h>

/* The caller frees the result, which is null on failure. */
static char *narrowed(const wchar_t *text) {
    char *bytes = calloc(wcslen(text) + 1, LONGEST_UTF8);
    for (size_t length = 0, size; bytes && *text; length += size) {
        if ((size = __encode_utf8(bytes + length, *text++)) == INVALID) return free(bytes), NULL;
    }
    return bytes;
}

int vfwprintf(FILE *stream, const wchar_t *format, va_list arguments) {
    char *bytes = narrowed(format);
    fwide(stream, 1);
    int count = bytes ? __stream_format(stream, 1, bytes, arguments) : -1;
    free(bytes);
    return count;
}

/* Frees the bytes. Returns the length, or -1 if the text had to be cut. */
static int widen_into(wchar_t *text, size_t capacity, char *bytes) {
    size_t length = 0, used = 1;
    for (const char *next = bytes; length < capacity; length++, next += used) {
        used = __decode_utf8((char32_t *)text + length, next, LONGEST_UTF8, &(mbstate_t){0});
        if (used == 0 || used == INVALID) break;
    }
    free(bytes);
    if (used == 0) return length;
    if (capacity) text[capacity - 1] = 0;
    return -1;
}

int vswprintf(wchar_t *text, size_t capacity, const wchar_t *format, va_list arguments) {
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return -1;
    int count = vfwprintf(stream, format, arguments);
    fclose(stream);
    return widen_into(text, capacity, bytes) < 0 ? -1 : count;
}

static int scan_from(FILE *stream, const wchar_t *text, const wchar_t *format, va_list arguments) {
    char *text_bytes = narrowed(text), *format_bytes = narrowed(format);
    struct input input = {.stream = stream, .text = text_bytes, .is_wide = 1};
    int count = text_bytes && format_bytes ? __scan(&input, format_bytes, arguments) : EOF;
    free(text_bytes);
    free(format_bytes);
    return count;
}

int vwprintf(const wchar_t *format, va_list arguments) { return vfwprintf(stdout, format, arguments); }
int wprintf(const wchar_t *format, ...) { FORWARD(format, vfwprintf(stdout, format, arguments)); }
int fwprintf(FILE *stream, const wchar_t *format, ...) { FORWARD(format, vfwprintf(stream, format, arguments)); }

int swprintf(wchar_t *text, size_t capacity, const wchar_t *format, ...) {
    FORWARD(format, vswprintf(text, capacity, format, arguments));
}

int vwscanf(const wchar_t *format, va_list arguments) { return scan_from(stdin, L"", format, arguments); }
int vfwscanf(FILE *stream, const wchar_t *format, va_list arguments) { return scan_from(stream, L"", format, arguments); }
int vswscanf(const wchar_t *text, const wchar_t *format, va_list list) { return scan_from(NULL, text, format, list); }
int wscanf(const wchar_t *format, ...) { FORWARD(format, scan_from(stdin, L"", format, arguments)); }
int fwscanf(FILE *stream, const wchar_t *format, ...) { FORWARD(format, scan_from(stream, L"", format, arguments)); }
int swscanf(const wchar_t *text, const wchar_t *format, ...) { FORWARD(format, scan_from(NULL, text, format, arguments)); }

size_t wcsftime(wchar_t *text, size_t capacity, const wchar_t *format, const struct tm *parts) {
    char *format_bytes = narrowed(format), *bytes = calloc(capacity + 1, LONGEST_UTF8);
    if (format_bytes && bytes && !strftime(bytes, capacity * LONGEST_UTF8, format_bytes, parts)) *bytes = 0;
    free(format_bytes);
    int length = bytes ? widen_into(text, capacity, bytes) : 0;
    return length < 0 ? 0 : length;
}

/* A numeral is white space and then visible ASCII, so one byte stands for each of its characters. */
static char *numeral_in(const wchar_t *text) {
    size_t length = wcsspn(text, L" \t\n\v\f\r");
    while (text[length] > ' ' && text[length] < 127) length++;
    char *bytes = calloc(length + 1, 1);
    while (bytes && length--) bytes[length] = text[length];
    return bytes;
}

#define PARSE(type, parse, ...)                                          \
    char *bytes = numeral_in(text), *stop = bytes;                       \
    type value = bytes ? parse(bytes, &stop, ##__VA_ARGS__) : 0;         \
    if (end) *end = (wchar_t *)text + (stop - bytes);                    \
    free(bytes);                                                         \
    return value

long wcstol(const wchar_t *text, wchar_t **end, int base) { PARSE(long, strtol, base); }
long long wcstoll(const wchar_t *text, wchar_t **end, int base) { PARSE(long long, strtoll, base); }
unsigned long wcstoul(const wchar_t *text, wchar_t **end, int base) { PARSE(unsigned long, strtoul, base); }
unsigned long long wcstoull(const wchar_t *text, wchar_t **end, int base) { PARSE(unsigned long long, strtoull, base); }
intmax_t wcstoimax(const wchar_t *text, wchar_t **end, int base) { return wcstoll(text, end, base); }
uintmax_t wcstoumax(const wchar_t *text, wchar_t **end, int base) { return wcstoull(text, end, base); }
float wcstof(const wchar_t *text, wchar_t **end) { PARSE(float, strtof); }
double wcstod(const wchar_t *text, wchar_t **end) { PARSE(double, strtod); }
long double wcstold(const wchar_t *text, wchar_t **end) { PARSE(long double, strtold); }
