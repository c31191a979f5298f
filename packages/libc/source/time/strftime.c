#include "calendar.h"
#include <string.h>

struct text {
    char *start;
    /* The length goes on growing when the capacity has run out. */
    size_t length, capacity;
};

static void put(struct text *text, const char *piece, size_t length) {
    if (text->length + length < text->capacity) memcpy(text->start + text->length, piece, length);
    text->length += length;
}

static void put_name(struct text *text, const char *const *names, int count, int index, int is_short) {
    if (index < 0 || index >= count) put(text, "?", 1);
    else put(text, names[index], is_short ? 3 : strlen(names[index]));
}

/* The conversions that stand for fixed text or for other conversions. */
static const char *expansion_of(int letter, const struct tm *parts) {
    switch (letter) {
    case 'c': return "%a %b %e %T %Y";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'h': return "%b";
    case 'n': return "\n";
    case 'p': return parts->tm_hour < 12 ? "AM" : "PM";
    case 'P': return parts->tm_hour < 12 ? "am" : "pm";
    case 'r': return "%I:%M:%S %p";
    case 'R': return "%H:%M";
    case 't': return "\t";
    case 'T':
    case 'X': return "%H:%M:%S";
    case 'Z': return parts->tm_zone ? parts->tm_zone : "";
    default: return NULL;
    }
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

static void put_number(struct text *text, struct number number, int padding) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    for (moment rest = number.value; rest || first == end; rest /= 10) *--first = '0' + (rest < 0 ? -rest : rest) % 10;
    if (number.value < 0) *--first = '-';
    while (padding != '-' && end - first < number.width) *--first = padding == '_' ? ' ' : '0';
    put(text, first, end - first);
}

static void expand(struct text *text, const char *format, const struct tm *parts) {
    static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                         "July",    "August",   "September", "October", "November", "December"};
    for (; *format; format++) {
        const char *start = format;
        if (*format != '%' || !format[1] || *++format == '%') {
            put(text, format, 1);
            continue;
        }
        int padding = strchr("-_0", *format) && format[1] ? *format++ : 0;
        if (strchr("EO", *format) && format[1]) format++;
        int letter = *format;
        const char *expansion = expansion_of(letter, parts);
        struct number number = number_of(letter, parts);
        if (expansion) {
            expand(text, expansion, parts);
        } else if (number.width) {
            put_number(text, number, !padding && strchr("ekl", letter) ? '_' : padding);
        } else if (letter == 'a' || letter == 'A') {
            put_name(text, days, 7, parts->tm_wday, letter == 'a');
        } else if (letter == 'b' || letter == 'B') {
            put_name(text, months, 12, parts->tm_mon, letter == 'b');
        } else if (letter == 'z') {
            int minutes = (parts->tm_gmtoff < 0 ? -parts->tm_gmtoff : parts->tm_gmtoff) / 60;
            put(text, parts->tm_gmtoff < 0 ? "-" : "+", 1);
            put_number(text, (struct number){minutes / 60 * 100 + minutes % 60, 4}, '0');
        } else {
            put(text, start, format + 1 - start);
        }
    }
}

size_t strftime(char *start, size_t capacity, const char *format, const struct tm *parts) {
    struct text text = {start, 0, capacity};
    expand(&text, format, parts);
    if (text.length >= capacity) return 0;
    start[text.length] = 0;
    return text.length;
}
