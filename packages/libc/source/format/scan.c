#include "../number/digits.h"
#include "format.h"
#include <limits.h>
#include <stdlib.h>

/* A character is looked at only when a directive needs it, since a terminal would wait for it. */
static void look(struct input *input) {
    if (input->width == 0) input->next = EOF;
    else if (input->stream) input->next = getc(input->stream);
    else input->next = *input->text ? (unsigned char)*input->text : EOF;
}

static void stop_looking(struct input *input) {
    if (input->stream) ungetc(input->next, input->stream);
}

void __advance(struct input *input) {
    input->count += !(HAS_WIDE_CHARACTERS && input->is_wide && (input->next & 0xc0) == 0x80);
    if (!input->stream) input->text++;
    input->width--;
    look(input);
}

int __accept(struct input *input, int lower_case) {
    if ((lower_case >= 'a' ? input->next | 32 : input->next) != lower_case) return 0;
    __advance(input);
    return 1;
}

static void skip_space(struct input *input) {
    input->width = INT_MAX;
    look(input);
    while (is_space(input->next)) __advance(input);
    stop_looking(input);
}

#define INTEGER unsigned
#define SCAN scan_int
#include "scan-digits.h"

#define INTEGER unsigned long
#define SCAN scan_long
#include "scan-digits.h"

#define INTEGER unsigned long long
#define SCAN scan_long_long
#include "scan-digits.h"

int __scan_long(struct input *input, int base) { return scan_long(input, base, input->target); }
int __scan_long_long(struct input *input, int base) { return scan_long_long(input, base, input->target); }

static int scan_integer(struct input *input, int base) {
    if (input->length == LENGTH_LONG) return __scan_long(input, base);
    if (input->length == LENGTH_LONG_LONG) return __scan_long_long(input, base);
    if (sizeof(int) == 1) return scan_int(input, base, input->target);
    unsigned value;
    if (!scan_int(input, base, &value)) return 0;
    if (input->target) __store_integer(input->target, input->length, value);
    return 1;
}

/* `set` follows a bracket, and its first member may be a closing one. */
static const char *end_of_set(const char *set) {
    if (*set == '^') set++;
    if (*set) set++;
    while (*set && *set != ']') set++;
    return set;
}

static int is_in_set(int character, const char *set, const char *end) {
    int is_inverted = *set == '^';
    for (set += is_inverted; set != end; set++) {
        int low = (unsigned char)*set;
        if (set[1] == '-' && set + 2 != end) set += 2;
        if (character >= low && character <= (unsigned char)*set) return !is_inverted;
    }
    return is_inverted;
}

/* For %ms: grows the memory until it can take two more characters of either width. */
static int make_room(struct input *input) {
    size_t used = (char *)input->target - *input->allocation;
    if (used + 2 * sizeof(wchar_t) <= input->room) return 1;
    char *larger = realloc(*input->allocation, input->room = 2 * used + 32);
    if (larger) *input->allocation = larger, input->target = larger + used;
    return larger != NULL;
}

/* All of scanf's arguments are pointers. */
static void *argument_at(va_list arguments, int position) {
    va_list rest;
    va_copy(rest, arguments);
    while (--position) va_arg(rest, void *);
    void *target = va_arg(rest, void *);
    va_end(rest);
    return target;
}

static int scan_characters(struct input *input, int letter, const char *set, const char *set_end) {
    int is_wide = HAS_WIDE_CHARACTERS && input->length == LENGTH_LONG, has_matched = 0;
    for (; input->next != EOF; has_matched = 1) {
        if (letter == 's' ? is_space(input->next) : letter == '[' && !is_in_set(input->next, set, set_end)) break;
        if (HAS_EXTENSIONS && input->allocation && !make_room(input)) return 0;
        if (is_wide) {
            if (!__scan_wide_character(input)) return 0;
            continue;
        }
        char *target = input->target;
        if (target) *target = input->next, input->target = target + 1;
        __advance(input);
    }
    if (has_matched && letter != 'c' && input->target) {
        if (is_wide) *(wchar_t *)input->target = 0;
        else *(char *)input->target = 0;
    }
    /* %c takes exactly its width. */
    return has_matched && (letter != 'c' || input->width == 0);
}

/* Returns whether the input matched. */
static int convert(struct input *input, int letter, const char *set, const char *set_end) {
    if (letter == 'd' || letter == 'u') return scan_integer(input, 10);
    if (letter == 's' || letter == 'c' || letter == '[') return scan_characters(input, letter, set, set_end);
    if (letter == 'p' && sizeof(void *) > sizeof(int)) input->length = LENGTH_LONG;
    letter |= 32;
    if (letter == 'x' || letter == 'p') return scan_integer(input, 16);
    if (letter == 'o' || letter == 'i') return scan_integer(input, letter == 'o' ? 8 : 0);
    return (letter == 'a' || (letter >= 'e' && letter <= 'g')) && __scan_float(input);
}

int __scan(struct input *input, const char *format, va_list arguments) {
    int assigned = 0;
    for (input->count = 0; *format;) {
        int letter = (unsigned char)*format++, width = 1, is_literal = letter != '%';
        input->target = NULL;
        if (HAS_EXTENSIONS) input->allocation = NULL;
        if (is_space(letter)) {
            skip_space(input);
            continue;
        }
        if (!is_literal) {
            int position = HAS_EXTENSIONS ? __read_position(&format) : 0;
            if (*format == '*') format++;
            else if (HAS_EXTENSIONS && position) input->target = argument_at(arguments, position);
            else if (*format != '%') input->target = va_arg(arguments, void *);
            width = __read_number(&format);
            if (HAS_EXTENSIONS && *format == 'm' && (format++, input->target)) {
                input->allocation = input->target;
                input->target = *input->allocation = NULL;
                input->room = 0;
            }
            input->length = __read_length(&format);
            letter = *format++;
            if (HAS_EXTENSIONS && (letter == 'S' || letter == 'C')) input->length = LENGTH_LONG, letter |= 32;
            if (letter == 'n') {
                if (input->target) __store_integer(input->target, input->length, input->count);
                continue;
            }
            if (letter != 'c' && letter != '[') skip_space(input);
            is_literal = letter == '%';
            if (width == 0) width = letter == 'c' || is_literal ? 1 : INT_MAX;
        }
        const char *set = format;
        if (!is_literal && letter == '[' && !*(format = end_of_set(set))) break;

        input->width = width;
        look(input);
        if (input->next == EOF) return assigned ? assigned : EOF;
        int has_matched = is_literal ? input->next == letter : convert(input, letter, set, format);
        if (is_literal && has_matched) __advance(input);
        stop_looking(input);
        if (!has_matched) break;
        assigned += input->target != NULL;
        format += !is_literal && letter == '[';
    }
    return assigned;
}
