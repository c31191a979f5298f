#include "format.h"
#include <errno.h>
#include <limits.h>
#include <string.h>

/* How many characters the text counts as. */
static inline size_t measure(const struct output *output, const char *text, size_t length) {
    if (!HAS_WIDE_CHARACTERS || !output->is_wide) return length;
    size_t count = 0;
    while (length--) count += (*text++ & 0xc0) != 0x80;
    return count;
}

void __put_text(struct output *output, const char *text, size_t length) {
#if CHAR_BIT == 8
    if (length == 0) return;
    output->count += measure(output, text, length);
    if (output->stream) {
        if (fwrite(text, 1, length, output->stream) != length) output->has_failed = 1;
        return;
    }
    if (length > output->room) length = output->room;
    memcpy(output->memory, text, length);
    output->memory += length;
    output->room -= length;
#else
    for (output->count += length; length; length--, text++) {
        if (output->stream) fputc(*text, output->stream);
        else if (output->room) output->room--, *output->memory++ = *text;
    }
#endif
}

void __put_repeated(struct output *output, char character, int count) {
    /* Text that has no room is only counted. */
    for (; count > 0 && (!HAS_EXTENSIONS || output->stream || output->room); count--) __put_text(output, &character, 1);
    if (HAS_EXTENSIONS && count > 0) output->count += count;
}

void __begin_field(struct output *output, const char *prefix, int length) {
    int prefix_length = *prefix ? strlen(prefix) : 0;
    /* What is left of the width afterwards pads the right. */
    int padding = output->width -= prefix_length + length;
    if (output->flags & FLAG_LEFT) padding = 0;
    else output->width = 0;
    if (!(output->flags & FLAG_ZEROS)) __put_repeated(output, ' ', padding), padding = 0;
    __put_text(output, prefix, prefix_length);
    __put_repeated(output, '0', padding);
}

const char *__sign_of(const struct output *output, int is_negative) {
    return is_negative ? "-" : output->flags & FLAG_PLUS ? "+" : output->flags & FLAG_SPACE ? " " : "";
}

static void put_string(struct output *output, const char *text, size_t length) {
    output->flags &= ~FLAG_ZEROS;
    __begin_field(output, "", measure(output, text, length));
    __put_text(output, text, length);
}

/* Integers */

static int is_signed(const struct output *output) { return output->letter == 'd' || output->letter == 'i'; }

/* Zero if the conversion is not an integer's. */
static int base_of(const struct output *output) {
    int letter = output->letter;
    if (letter == 'd' || letter == 'i' || letter == 'u') return 10;
    return letter == 'x' || letter == 'X' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

/* The number zero is given no digits: the default precision of 1 then pads it with one. */
static void put_integer(struct output *output, const char *digits, int count, int is_negative) {
    const char *prefix = is_signed(output) ? __sign_of(output, is_negative) : "";
    int letter = output->letter, length = output->precision;
    if (length < 0) length = 1;
    else output->flags &= ~FLAG_ZEROS;
    if (length < count) length = count;
    if (output->flags & FLAG_ALTERNATE) {
        if (letter == 'o') length += length == count;
        else if (count) prefix = letter == 'x' ? "0x" : letter == 'X' ? "0X" : letter == 'b' ? "0b" : prefix;
    }
    __begin_field(output, prefix, length);
    __put_repeated(output, '0', length - count);
    __put_text(output, digits, count);
}

#define INTEGER unsigned
#define PRINT print_int
#include "print-digits.h"

#define INTEGER unsigned long
#define PRINT print_long
#include "print-digits.h"

#define INTEGER unsigned long long
#define PRINT print_long_long
#include "print-digits.h"

void __format_long(struct output *output) { print_long(output, va_arg(output->arguments, unsigned long)); }

void __format_long_long(struct output *output) {
    print_long_long(output, va_arg(output->arguments, unsigned long long));
}

static void format_int(struct output *output) {
    int value = va_arg(output->arguments, int);
    if (sizeof(int) > 1) {
        if (output->length == LENGTH_SHORT) value = is_signed(output) ? (short)value : (unsigned short)value;
        if (output->length == LENGTH_CHAR) value = is_signed(output) ? (signed char)value : (unsigned char)value;
    }
    print_int(output, value);
}

static void format_pointer(struct output *output) {
    void *pointer = va_arg(output->arguments, void *);
    output->letter = 'x';
    output->flags |= FLAG_ALTERNATE;
    if (!pointer) put_string(output, "(nil)", 5);
    else if (sizeof pointer > sizeof(int)) print_long(output, (size_t)pointer);
    else print_int(output, (size_t)pointer);
}

static void format_string(struct output *output, const char *text) {
    if (!text) text = "(null)";
    /* Without a precision the limit is in effect endless. With one, the text need not be terminated. */
    size_t length = output->precision;
    if (HAS_WIDE_CHARACTERS && output->is_wide) {
        size_t left = length;
        for (length = 0; text[length] && ((text[length] & 0xc0) == 0x80 || left--);) length++;
    } else if (CHAR_BIT == 8) {
        const char *end = memchr(text, 0, length);
        if (end) length = end - text;
    } else {
        size_t limit = length;
        for (length = 0; length != limit && text[length];) length++;
    }
    put_string(output, text, length);
}

/* The format */

static int flag_of(int character) {
    if (character > '0') return 0;
    if (character == '-') return FLAG_LEFT;
    if (character == '0') return FLAG_ZEROS;
    if (character == '+') return FLAG_PLUS;
    if (character == ' ') return FLAG_SPACE;
    return character == '#' ? FLAG_ALTERNATE : 0;
}

static inline int read_position(const char **format) {
    return HAS_EXTENSIONS && **format > '0' && **format <= '9' ? __read_position(format) : 0;
}

static int read_amount(struct output *output, const char **format) {
    if (**format != '*') return __read_number(format);
    ++*format;
    int position = read_position(format);
    if (HAS_EXTENSIONS && position) __seek_argument(output, position);
    return va_arg(output->arguments, int);
}

static const char *read_conversion(struct output *output, const char *format) {
    int position = read_position(&format);
    /* The apostrophe asks for the locale's digit groups, and "C" has none. */
    for (output->flags = 0; flag_of(*format) || *format == '\''; format++) output->flags |= flag_of(*format);
    output->width = read_amount(output, &format);
    if (output->width < 0) {
        output->width = -output->width;
        output->flags |= FLAG_LEFT;
    }
    output->precision = -1;
    if (*format == '.') {
        format++;
        output->precision = read_amount(output, &format);
    }
    output->length = __read_length(&format);
    output->letter = *format;
    /* %S and %C are POSIX's names for %ls and %lc. */
    if (HAS_EXTENSIONS && (*format == 'S' || *format == 'C')) output->length = LENGTH_LONG, output->letter |= 32;
    if (HAS_EXTENSIONS && position) __seek_argument(output, position);
    return format + 1;
}

/* Returns whether the conversion is a known one. */
static int convert(struct output *output) {
    int letter = output->letter, lower_case = letter | 32;
    if (base_of(output)) {
        if (output->length <= LENGTH_INT) format_int(output);
        else if (output->length == LENGTH_LONG) __format_long(output);
        else __format_long_long(output);
    } else if (HAS_WIDE_CHARACTERS && output->length == LENGTH_LONG && (letter == 's' || letter == 'c')) {
        __format_wide(output);
    } else if (letter == 's') {
        format_string(output, va_arg(output->arguments, const char *));
    } else if (HAS_EXTENSIONS && letter == 'm') {
        format_string(output, strerror(errno));
    } else if (letter == 'c' || letter == '%') {
        char character = letter == 'c' ? va_arg(output->arguments, int) : '%';
        put_string(output, &character, 1);
    } else if (letter == 'p') {
        format_pointer(output);
    } else if (letter == 'n') {
        __store_integer(va_arg(output->arguments, void *), output->length, output->count);
    } else if (lower_case == 'a' || (lower_case >= 'e' && lower_case <= 'g')) {
        __format_float(output);
    } else {
        return 0;
    }
    __put_repeated(output, ' ', output->width);
    return 1;
}

int __format(struct output *output, const char *format, va_list arguments) {
    output->count = output->has_failed = 0;
    va_copy(output->arguments, arguments);
    if (HAS_EXTENSIONS) output->format = format, va_copy(output->all_arguments, arguments);
    while (*format) {
        const char *literal = format;
        while (*format && *format != '%') format++;
        __put_text(output, literal, format - literal);
        if (!*format) break;
        format = read_conversion(output, format + 1);
        if (!convert(output)) {
            errno = EINVAL;
            output->has_failed = 1;
            break;
        }
    }
    va_end(output->arguments);
    if (HAS_EXTENSIONS) va_end(output->all_arguments);
    if (HAS_EXTENSIONS && output->count > INT_MAX) errno = EOVERFLOW;
    return output->has_failed || output->count > INT_MAX ? -1 : (int)output->count;
}
