/* Reads a time by a format of `strftime`'s. As in glibc, the weekday and the day of the year follow from a date. */
#include "../time/calendar.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct reading {
    const char *next;
    struct tm *parts;
    /* These are put together at the end. -1 means that the format has not given one. */
    int century, year_of_century, hour_of_half, is_afternoon;
    int has_date, has_month, has_day, has_weekday, has_day_of_year;
};

static int read_number(struct reading *reading, int least, int most, int *result, int offset) {
    while (*reading->next == ' ') reading->next++;
    if (!isdigit(*reading->next)) return 0;
    int value = 0;
    for (int places = most; places && isdigit(*reading->next) && value * 10 <= most; places /= 10) {
        value = value * 10 + (*reading->next++ - '0');
    }
    if (value < least || value > most) return 0;
    *result = value + offset;
    return 1;
}

/* A name may be whole, or cut to three letters. */
static int read_name(struct reading *reading, const char *const *names, int count, int *result) {
    for (int index = 0; index < count; index++) {
        size_t length = strlen(names[index]);
        if (strncasecmp(reading->next, names[index], length)) length = 3;
        if (strncasecmp(reading->next, names[index], length)) continue;
        reading->next += length;
        *result = index;
        return 1;
    }
    return 0;
}

/* offset: 'Z' | ('+' | '-') hh (':'? mm)? */
static int read_offset(struct reading *reading) {
    while (isspace(*reading->next)) reading->next++;
    int sign = *reading->next++, hours = 0, minutes = 0;
    if (sign != 'Z') {
        if ((sign != '+' && sign != '-') || !isdigit(reading->next[0]) || !isdigit(reading->next[1])) return 0;
        read_number(reading, 0, 99, &hours, 0);
        reading->next += reading->next[0] == ':' && isdigit(reading->next[1]);
        if (isdigit(*reading->next) && !read_number(reading, 0, 59, &minutes, 0)) return 0;
    }
    reading->parts->tm_gmtoff = (sign == '-' ? -60L : 60L) * (60 * hours + minutes);
    return 1;
}

static int read_format(struct reading *reading, const char *format);

static int read_conversion(struct reading *reading, int letter) {
    static const char *const halves[] = {"AM", "PM"};
    struct tm *parts = reading->parts;
    int unused;
    reading->has_month |= strchr("bBhm", letter) != NULL;
    reading->has_day |= strchr("de", letter) != NULL;
    reading->has_date |= strchr("bBhmdeCyY", letter) != NULL;
    reading->has_weekday |= strchr("aAuw", letter) != NULL;
    switch (letter) {
    case 'a':
    case 'A': return read_name(reading, __day_names, 7, &parts->tm_wday);
    case 'b':
    case 'B':
    case 'h': return read_name(reading, __month_names, 12, &parts->tm_mon);
    case 'C': return read_number(reading, 0, 99, &reading->century, 0);
    case 'd':
    case 'e': return read_number(reading, 1, 31, &parts->tm_mday, 0);
    case 'H':
    case 'k': return reading->hour_of_half = -1, read_number(reading, 0, 23, &parts->tm_hour, 0);
    case 'I':
    case 'l': return read_number(reading, 1, 12, &reading->hour_of_half, 0);
    case 'j': return reading->has_day_of_year = read_number(reading, 1, 366, &parts->tm_yday, -1);
    case 'm': return read_number(reading, 1, 12, &parts->tm_mon, -1);
    case 'M': return read_number(reading, 0, 59, &parts->tm_min, 0);
    case 'n':
    case 't': return read_format(reading, " ");
    case 'p':
    case 'P': return read_name(reading, halves, 2, &reading->is_afternoon);
    case 's': return isdigit(*reading->next) && localtime_r(&(time_t){strtol(reading->next, (char **)&reading->next, 10)}, parts);
    case 'S': return read_number(reading, 0, 61, &parts->tm_sec, 0);
    case 'u': return read_number(reading, 1, 7, &parts->tm_wday, 0) && (parts->tm_wday %= 7, 1);
    case 'w': return read_number(reading, 0, 6, &parts->tm_wday, 0);
    case 'g': return read_number(reading, 0, 99, &unused, 0);
    case 'G': return read_number(reading, 0, 9999, &unused, 0);
    case 'U':
    case 'V':
    case 'W': return read_number(reading, 0, 53, &unused, 0);
    case 'y': return read_number(reading, 0, 99, &reading->year_of_century, 0);
    case 'Y': return reading->century = reading->year_of_century = -1, read_number(reading, 0, 9999, &parts->tm_year, -1900);
    case 'z': return read_offset(reading);
    case 'Z':
        while (*reading->next && !isspace(*reading->next)) reading->next++;
        return 1;
    case '%': return *reading->next++ == '%';
    default: return __time_format_of(letter) && read_format(reading, __time_format_of(letter));
    }
}

static int read_format(struct reading *reading, const char *format) {
    for (; *format; format++) {
        if (isspace(*format)) {
            while (isspace(*reading->next)) reading->next++;
        } else if (*format != '%') {
            if (*reading->next++ != *format) return 0;
        } else {
            format += 1 + strspn(format + 1, "_-+^#0123456789EO");
            if (!*format || !read_conversion(reading, *format)) return 0;
        }
    }
    return 1;
}

char *strptime(const char *text, const char *format, struct tm *parts) {
    struct reading reading = {text, parts, -1, -1, -1, 0};
    if (!read_format(&reading, format)) return NULL;
    if (reading.hour_of_half >= 0) parts->tm_hour = reading.hour_of_half % 12 + 12 * reading.is_afternoon;
    if (reading.century >= 0) parts->tm_year = (reading.century - 19) * 100 + (reading.year_of_century < 0 ? 0 : reading.year_of_century);
    else if (reading.year_of_century >= 0) parts->tm_year = reading.year_of_century + (reading.year_of_century < 69 ? 100 : 0);
    if (reading.has_date) {
        moment year = parts->tm_year + (moment)1900, new_year = __first_day_of(year, 0);
        struct tm found;
        if (reading.has_day_of_year && __break_down((new_year + parts->tm_yday) * DAY, &found)) {
            if (!reading.has_month) parts->tm_mon = found.tm_mon;
            if (!reading.has_day) parts->tm_mday = found.tm_mday;
        }
        moment day = __first_day_of(year, parts->tm_mon) + parts->tm_mday - 1;
        if (!reading.has_weekday) parts->tm_wday = weekday_of(day);
        if (!reading.has_day_of_year) parts->tm_yday = day - new_year;
    }
    return (char *)reading.next;
}
