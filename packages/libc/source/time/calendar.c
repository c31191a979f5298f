/* The Gregorian calendar, extended backwards. */
#include "calendar.h"
#include <errno.h>
#include <limits.h>

/* Counting from March puts the leap day last, and then every five months have 153 days. */
moment __first_day_of(moment year, int month) {
    const long march_of_year_zero = -719468;
    moment whole_years = floor_quotient((moment)month - 2, 12);
    int since_march = (moment)month - 2 - 12 * whole_years;
    year += whole_years;
    moment leap_days = floor_quotient(year, 4) - floor_quotient(year, 100) + floor_quotient(year, 400);
    return march_of_year_zero + 365 * year + leap_days + (153 * since_march + 2) / 5;
}

struct tm *__break_down(moment time, struct tm *parts) {
    const long days_in_400_years = 146097;
    moment day = floor_quotient(time, DAY), year = 1971 + floor_quotient(day * 400, days_in_400_years);
    while (__first_day_of(year, 0) > day) year--;
    if (year - 1900 > INT_MAX || year - 1900 < INT_MIN) return errno = EOVERFLOW, NULL;
    parts->tm_year = year - 1900;
    parts->tm_yday = day - __first_day_of(year, 0);
    parts->tm_mon = parts->tm_yday / 31;
    if (__first_day_of(year, parts->tm_mon + 1) <= day) parts->tm_mon++;
    parts->tm_mday = day - __first_day_of(year, parts->tm_mon) + 1;
    parts->tm_wday = weekday_of(day);
    long seconds = (time % DAY + DAY) % DAY;
    parts->tm_hour = seconds / HOUR;
    parts->tm_min = seconds / 60 % 60;
    parts->tm_sec = seconds % 60;
    return parts;
}

static struct tm *break_down_in(struct zone zone, moment time, struct tm *parts) {
    /* A time so near the limits that a zone's offset could overflow it has a year that does not fit anyway. */
    moment local;
    if (__builtin_add_overflow(time, zone.seconds_east, &local)) local = time;
    parts->tm_isdst = zone.is_summer;
    parts->tm_gmtoff = zone.seconds_east;
    parts->tm_zone = zone.name;
    return __break_down(local, parts);
}

#define UNIVERSAL ((struct zone){0, 0, "GMT"})

static struct tm shared_parts;

struct tm *gmtime_r(const time_t *time, struct tm *parts) { return break_down_in(UNIVERSAL, *time, parts); }
struct tm *gmtime(const time_t *time) { return break_down_in(UNIVERSAL, *time, &shared_parts); }
struct tm *localtime_r(const time_t *time, struct tm *parts) { return break_down_in(__zone_at(*time), *time, parts); }
struct tm *localtime(const time_t *time) { return break_down_in(__zone_at(*time), *time, &shared_parts); }

static moment add_up(const struct tm *parts) {
    moment day = __first_day_of((moment)parts->tm_year + 1900, parts->tm_mon) + parts->tm_mday - 1;
    return ((day * 24 + parts->tm_hour) * 60 + parts->tm_min) * 60 + parts->tm_sec;
}

static time_t normalize(struct zone zone, moment time, struct tm *parts) {
    struct tm normal;
    if (time != (time_t)time || !break_down_in(zone, time, &normal)) return errno = EOVERFLOW, -1;
    *parts = normal;
    return time;
}

time_t timegm(struct tm *parts) { return normalize(UNIVERSAL, add_up(parts), parts); }

/*
 * A local time that occurs twice means the first occurrence, and one that a change of clocks skips uses the offset from
 * before the change.
 */
static long offset_of_local(moment local, int is_summer) {
    struct zone zone = __zone_at(local - DAY), after = __zone_at(local + DAY);
    int is_past = __zone_at(local - zone.seconds_east).seconds_east != zone.seconds_east;
    if (is_past && __zone_at(local - after.seconds_east).seconds_east == after.seconds_east) zone = after;
    if (is_summer < 0 || !is_summer == !zone.is_summer) return zone.seconds_east;
    /* The caller insists on the other season, whose offset is found within half a year. */
    for (int month = -6; month <= 6; month++) {
        struct zone other = __zone_at(local + 30 * DAY * month);
        if (other.is_summer != zone.is_summer) return other.seconds_east;
    }
    return zone.seconds_east + (is_summer ? HOUR : -HOUR);
}

time_t mktime(struct tm *parts) {
    moment local = add_up(parts), time = local - offset_of_local(local, parts->tm_isdst);
    return normalize(__zone_at(time), time, parts);
}

static char *write_text(const struct tm *parts, char *text) {
    return parts && strftime(text, 26, "%c\n", parts) ? text : NULL;
}

static char shared_text[26];

char *asctime_r(const struct tm *parts, char *text) { return write_text(parts, text); }
char *asctime(const struct tm *parts) { return write_text(parts, shared_text); }
char *ctime_r(const time_t *time, char *text) { return write_text(localtime_r(time, &(struct tm){0}), text); }
char *ctime(const time_t *time) { return write_text(localtime(time), shared_text); }
