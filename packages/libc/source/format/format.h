/* What the parts of printf and scanf share. Each is split by argument type, so that a small machine can drop parts. */
#ifndef FORMAT_H
#define FORMAT_H

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

/* Multibyte characters are UTF-8, which presumes bytes. */
#define HAS_WIDE_CHARACTERS (__CHAR_BIT__ == 8)

/* A 16-bit machine has no room to spare for what POSIX and syslog add: %2$s and %m. */
#define HAS_EXTENSIONS (__INT_MAX__ > 32767)

/* The body of a variadic function that hands its `arguments` on to a call. */
#define FORWARD(last, call)    \
    va_list arguments;         \
    va_start(arguments, last); \
    int result = call;         \
    va_end(arguments);         \
    return result

/* A length modifier. `L` and `q` mean the same as `ll`, and `j`, `z` and `t` become the one that fits. */
enum length { LENGTH_CHAR = -2, LENGTH_SHORT, LENGTH_INT, LENGTH_LONG, LENGTH_LONG_LONG };

/* Steps over the length modifier, if any. */
enum length __read_length(const char **format);

int __read_number(const char **format);

/* Stores through a pointer to an integer of the given length. */
void __store_integer(void *target, enum length length, int value);

/* printf */

enum { FLAG_LEFT = 1, FLAG_PLUS = 2, FLAG_SPACE = 4, FLAG_ALTERNATE = 8, FLAG_ZEROS = 16 };

struct output {
    /* Text goes to the stream or, without one, to as much memory as there is room. */
    FILE *stream;
    char *memory;
    size_t room;
    size_t count;
    int has_failed;
    /* For wprintf, which measures in characters rather than bytes. */
    int is_wide;
    const char *format;
    va_list arguments, all_arguments;

    /* The conversion under way. A negative precision means none. */
    int flags, width, precision, letter;
    enum length length;
};

int __format(struct output *output, const char *format, va_list arguments);
void __format_long(struct output *output);
void __format_long_long(struct output *output);
void __format_float(struct output *output);
void __format_wide(struct output *output);

/* Steps over a number and a dollar sign, or gives 0 if they are not there. */
int __read_position(const char **format);

/* Makes the argument with this number the next one. */
void __seek_argument(struct output *output, int position);

void __put_text(struct output *output, const char *text, size_t length);
void __put_repeated(struct output *output, char character, int count);

/* Puts padding and a prefix, such as a sign, before `length` more characters. The padding after them is automatic. */
void __begin_field(struct output *output, const char *prefix, int length);

const char *__sign_of(const struct output *output, int is_negative);

/* scanf */

struct input {
    /* Text comes from the stream or, without one, from the string. */
    FILE *stream;
    const char *text;
    int count;
    int is_wide;

    /* The conversion under way: its next character, how many more it may take, and where it stores, if at all. */
    int next, width;
    enum length length;
    void *target;
    /* With %m, where it keeps the memory that it allocates, and how much that is. */
    char **allocation;
    size_t room;
};

int __scan(struct input *input, const char *format, va_list arguments);

/* These return whether the input matched. */
int __scan_long(struct input *input, int base);
int __scan_long_long(struct input *input, int base);
int __scan_float(struct input *input);

/* Consumes `next` and looks at the character after it, which is EOF once the width is used up. */
void __advance(struct input *input);

/* Consumes `next` if it is the given character, in either case. */
int __accept(struct input *input, int lower_case);

/* Consumes one multibyte character and stores it as a wide one. */
int __scan_wide_character(struct input *input);

#endif
