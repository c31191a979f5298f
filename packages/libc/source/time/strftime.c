/* A conversion is `%`, flags, a width, an `E` or `O` that changes nothing here, and a letter. The flags are glibc's. */
#include "calendar.h"
#include <ctype.h>
#include <string.h>

const char *const __day_names[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
const char *const __month_names[] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};

const char *__time_format_of(int letter) {
    switch (letter) {
    case 'c': return "%a %b %e %H:%M:%S %Y";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'r': return "%I:%M:%S %p";
    case 'R': return "%H:%M";
    case 'T':
    case 'X': return "%H:%M:%S";
    default: return NULL;
    }
}

struct text {
    char *start;
    /* The length goes on growing when the capacity has run out. */
    size_t length, capacity;
};

struct conversion {
    /* '0' for zeros, '+' for zeros and a sign on long years, '_' for spaces, '-' for none, or 0 for the letter's own. */
    int padding;
    /* '^' for upper case, '#' for the opposite of the usual case, or 0. */
    int casing;
    int width, letter;
};

static void put_repeated(struct text *text, int character, int count) {
    for (; count > 0 && text->length < text->capacity; count--) text->start[text->length++] = character;
    if (count > 0) text->length += count;
}

static void pad_for(struct text *text, const struct conversion *conversion, size_t length) {
    put_repeated(text, conversion->padding == '0' ? '0' : ' ', conversion->width - (int)length);
}

static void put_word(struct text *text, const struct conversion *conversion, const char *word, size_t length) {
    int is_lower = conversion->letter == 'P' || (conversion->casing == '#' && strchr("pZ", conversion->letter));
    pad_for(text, conversion, length);
    for (; length; length--, word++) put_repeated(text, is_lower ? tolower(*word) : conversion->casing ? toupper(*word) : *word, 1);
}

/* The lower-case letters ask for the short names. */
static void put_name(struct text *text, const struct conversion *conversion, const char *const *names, int count, int index) {
    if (index < 0 || index >= count) put_word(text, conversion, "?", 1);
    else put_word(text, conversion, names[index], islower(conversion->letter) ? 3 : strlen(names[index]));
}

/* An ISO 8601 week belongs to the year that its Thursday is in. */
static int iso_week(const struct tm *parts, moment *year) {
    moment thursday = __first_day_of(*year, 0) + parts->tm_yday - (parts->tm_wday + 6) % 7 + 3;
    *year += (thursday >= __first_day_of(*year + 1, 0)) - (thursday < __first_day_of(*year, 0));
    return (thursday - __first_day_of(*year, 0)) / 7 + 1;
}

struct number {
    moment value;
    /* Zero if the conversion is not a number's. */
    int width;
};

static struct number number_of(int letter, const struct tm *parts) {
    moment year = (moment)parts->tm_year + 1900;
    int week = letter == 'g' || letter == 'G' || letter == 'V' ? iso_week(parts, &year) : 0;
    struct tm copy = *parts;
    switch (letter) {
    case 'C': return (struct number){floor_quotient(year, 100), 2};
    case 'd':
    case 'e': return (struct number){parts->tm_mday, 2};
    case 'H':
    case 'k': return (struct number){parts->tm_hour, 2};
    case 'I':
    case 'l': return (struct number){(parts->tm_hour + 11) % 12 + 1, 2};
    case 'j': return (struct number){parts->tm_yday + 1, 3};
    case 'm': return (struct number){parts->tm_mon + 1, 2};
    case 'M': return (struct number){parts->tm_min, 2};
    case 's': return (struct number){mktime(&copy), 1};
    case 'S': return (struct number){parts->tm_sec, 2};
    case 'u': return (struct number){(parts->tm_wday + 6) % 7 + 1, 1};
    case 'U': return (struct number){(parts->tm_yday + 7 - parts->tm_wday) / 7, 2};
    case 'V': return (struct number){week, 2};
    case 'w': return (struct number){parts->tm_wday, 1};
    case 'W': return (struct number){(parts->tm_yday + 7 - (parts->tm_wday + 6) % 7) / 7, 2};
    case 'g':
    case 'y': return (struct number){(year % 100 + 100) % 100, 2};
    case 'G':
    case 'Y': return (struct number){year, 1};
    default: return (struct number){0, 0};
    }
}

static void put_number(struct text *text, const struct conversion *conversion, struct number number) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    for (moment rest = number.value; rest || first == end; rest /= 10) *--first = '0' + (rest < 0 ? -rest : rest) % 10;
    int letter = conversion->letter, padding = conversion->padding ? conversion->padding : strchr("ekls", letter) ? '_' : '0';
    int width = padding == '-' || conversion->width > number.width ? conversion->width : number.width;
    int usual_digits = letter == 'C' ? 2 : 4, sign = number.value < 0 ? '-' : letter == 'z' ? '+' : 0;
    if (!sign && padding == '+' && strchr("CGY", letter) && (width > usual_digits || end - first > usual_digits)) sign = '+';
    int missing = width - (end - first) - (sign != 0), has_zeros = padding == '0' || padding == '+';
    if (!has_zeros) put_repeated(text, ' ', missing);
    put_repeated(text, sign, sign != 0);
    if (has_zeros) put_repeated(text, '0', missing);
    while (first != end) put_repeated(text, *first++, 1);
}

static void expand(struct text *text, const char *format, const struct tm *parts, int casing);

/* Returns whether the letter is a known one. */
static int convert(struct text *text, struct conversion conversion, const struct tm *parts) {
    int letter = conversion.letter;
    const char *format = __time_format_of(letter), *word = NULL;
    struct number number = number_of(letter, parts);
    if (letter == 'F' && conversion.width) {
        /* POSIX: the flags and all of the width but that of "-mm-dd" are the year's. */
        convert(text, (struct conversion){conversion.padding, 0, conversion.width - 6, 'Y'}, parts);
        expand(text, "-%m-%d", parts, 0);
    } else if (format) {
        struct text measured = {NULL, 0, 0};
        if (conversion.width) expand(&measured, format, parts, 0), pad_for(text, &conversion, measured.length);
        expand(text, format, parts, conversion.casing == '^' ? '^' : 0);
    } else if (number.width) {
        put_number(text, &conversion, number);
    } else if (letter == 'a' || letter == 'A') {
        put_name(text, &conversion, __day_names, 7, parts->tm_wday);
    } else if (letter == 'b' || letter == 'B' || letter == 'h') {
        put_name(text, &conversion, __month_names, 12, parts->tm_mon);
    } else if (letter == 'z') {
        int minutes = parts->tm_gmtoff / 60;
        if (parts->tm_isdst >= 0) put_number(text, &conversion, (struct number){minutes / 60 * 100 + minutes % 60, 5});
    } else {
        if (letter == 'Z') word = parts->tm_zone ? parts->tm_zone : parts->tm_isdst < 0 ? "" : __zone_name(parts->tm_isdst > 0);
        else if (letter == 'p' || letter == 'P') word = parts->tm_hour < 12 ? "AM" : "PM";
        else word = letter == 'n' ? "\n" : letter == 't' ? "\t" : letter == '%' ? "%" : NULL;
        if (!word) return 0;
        put_word(text, &conversion, word, strlen(word));
    }
    return 1;
}

static void expand(struct text *text, const char *format, const struct tm *parts, int casing) {
    while (*format) {
        const char *start = format;
        if (*format++ == '%') {
            struct conversion conversion = {.casing = casing};
            for (; *format && strchr("0+_-^#", *format); format++) {
                *(*format == '^' || *format == '#' ? &conversion.casing : &conversion.padding) = *format;
            }
            for (; isdigit(*format); format++) {
                if (conversion.width < __INT_MAX__ / 10) conversion.width = conversion.width * 10 + (*format - '0');
            }
            if (*format == 'E' || *format == 'O') format++;
            if ((conversion.letter = *format) && (format++, convert(text, conversion, parts))) continue;
        }
        while (start != format) put_repeated(text, *start++, 1);
    }
}

size_t strftime(char *start, size_t capacity, const char *format, const struct tm *parts) {
    struct text text = {start, 0, capacity};
    expand(&text, format, parts, 0);
    if (text.length >= capacity) return 0;
    start[text.length] = 0;
    return text.length;
}
