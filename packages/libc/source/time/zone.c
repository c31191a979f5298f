/* Local time follows TZ: a POSIX rule, or the name of a file in the TZif format of RFC 8536. */
#include "../process/lock.h"
#include "../../system/system.h"
#include "calendar.h"
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static struct lock lock;

char *tzname[2] = {"UTC", "UTC"};
long timezone;
int daylight;

/* When the clocks change each year. The style is 'M' for a weekday in a month, or 'J' or 0 for a day of the year. */
struct change {
    int style, month, week, day;
    long time;
};

/* The rule holds from the last transition on, or always if there are none. */
static struct rule {
    char names[2][16];
    long seconds_east[2];
    int has_summer;
    struct change start, end;
} rule;

static struct table {
    unsigned char *file;
    const unsigned char *times, *kinds, *zones;
    const char *names;
    uint32_t count;
} table;

/* Rules */

static int skip(const char **text, int character) { return **text == character && ++*text; }

static int read_number(const char **text) {
    int number = 0;
    while (isdigit(**text) && number < 1000) number = number * 10 + (*(*text)++ - '0');
    return number;
}

static long read_duration(const char **text) {
    int is_negative = !skip(text, '+') && skip(text, '-');
    long seconds = read_number(text) * HOUR;
    for (int unit = 60; unit && skip(text, ':'); unit /= 60) seconds += read_number(text) * unit;
    return is_negative ? -seconds : seconds;
}

static int read_name(const char **text, char *name) {
    int is_quoted = skip(text, '<'), length = 0;
    for (; is_quoted ? **text && !skip(text, '>') : isalpha(**text); ++*text) {
        if (length < (int)sizeof *rule.names - 1) name[length++] = **text;
    }
    name[length] = 0;
    return length;
}

static void read_change(const char **text, struct change *change) {
    skip(text, ',');
    change->style = skip(text, 'M') ? 'M' : skip(text, 'J') ? 'J' : 0;
    change->day = change->month = read_number(text);
    if (skip(text, '.')) change->week = read_number(text);
    if (skip(text, '.')) change->day = read_number(text);
    change->time = skip(text, '/') ? read_duration(text) : 2 * HOUR;
}

static void read_rule(const char *text) {
    if (!read_name(&text, rule.names[0])) strcpy(rule.names[0], "UTC");
    rule.seconds_east[0] = -read_duration(&text);
    rule.has_summer = read_name(&text, rule.names[1]) > 0;
    rule.seconds_east[1] = *text && *text != ',' ? -read_duration(&text) : rule.seconds_east[0] + HOUR;
    if (*text != ',') text = ",M3.2.0,M11.1.0";
    read_change(&text, &rule.start);
    read_change(&text, &rule.end);
}

static moment local_time_of(const struct change *change, moment year) {
    moment day = __first_day_of(year, 0) + change->day;
    if (change->style == 'J') day = change->day < 60 ? day - 1 : __first_day_of(year, 2) + change->day - 60;
    if (change->style == 'M') {
        day = __first_day_of(year, change->month - 1);
        day += (change->day - weekday_of(day) + 7) % 7 + 7 * (change->week - 1);
        if (day >= __first_day_of(year, change->month)) day -= 7;
    }
    return day * DAY + change->time;
}

static struct zone zone_by_rule(moment time) {
    struct tm parts;
    int is_summer = 0;
    if (rule.has_summer && __break_down(time, &parts)) {
        moment start = local_time_of(&rule.start, parts.tm_year + 1900LL) - rule.seconds_east[0];
        moment end = local_time_of(&rule.end, parts.tm_year + 1900LL) - rule.seconds_east[1];
        is_summer = start < end ? time >= start && time < end : time >= start || time < end;
    }
    return (struct zone){rule.seconds_east[is_summer], is_summer, rule.names[is_summer]};
}

/* Files */

enum { LARGEST_FILE = 16384, HEADER_SIZE = 44, ZONE_SIZE = 6 };
enum count { UNIVERSAL_FLAGS, STANDARD_FLAGS, LEAP_SECONDS, TRANSITIONS, ZONES, NAME_BYTES };

static long long big_endian(const unsigned char *bytes, int size) {
    unsigned long long value = (signed char)*bytes;
    while (--size) value = value << 8 | *++bytes;
    return value;
}

static long long count_of(const unsigned char *header, enum count what) {
    return (uint32_t)big_endian(header + 20 + 4 * what, 4);
}

static long long size_of_part(const unsigned char *header, int time_size) {
    return HEADER_SIZE + count_of(header, TRANSITIONS) * (time_size + 1) + count_of(header, ZONES) * ZONE_SIZE +
           count_of(header, NAME_BYTES) + count_of(header, LEAP_SECONDS) * (time_size + 4) +
           count_of(header, STANDARD_FLAGS) + count_of(header, UNIVERSAL_FLAGS);
}

/* The file has a part with 32-bit times, the same with 64-bit times, and then a line with the rule. */
static int read_file(const char *path) {
    int descriptor = __system_open(path, 0, 0);
    if (descriptor < 0) return 0;
    if (!table.file) table.file = malloc(LARGEST_FILE + 1);
    int size = table.file ? __system_read(descriptor, table.file, LARGEST_FILE) : 0;
    __system_close(descriptor);
    if (size < HEADER_SIZE || memcmp(table.file, "TZif", 4) || size_of_part(table.file, 4) + HEADER_SIZE > size) return 0;
    const unsigned char *header = table.file + size_of_part(table.file, 4);
    if (size_of_part(header, 8) >= table.file + size - header) return 0;
    table.file[size - 1] = 0;
    table.count = count_of(header, TRANSITIONS);
    table.times = header + HEADER_SIZE;
    table.kinds = table.times + 8 * table.count;
    table.zones = table.kinds + table.count;
    table.names = (const char *)table.zones + ZONE_SIZE * count_of(header, ZONES);
    read_rule((const char *)header + size_of_part(header, 8) + 1);
    return 1;
}

static void load(const char *setting) {
    char path[256] = "/usr/share/zoneinfo/";
    setting += *setting == ':';
    table.count = 0;
    if (!read_file(*setting == '/' ? setting : strncat(path, setting, 200))) read_rule(setting);
    tzname[0] = rule.names[0];
    tzname[1] = rule.names[rule.has_summer];
    timezone = -rule.seconds_east[0];
    daylight = rule.has_summer;
}

static void follow_setting(void) {
    VOID_UNDER_LOCK(&lock, follow_setting());
    static char *loaded;
    const char *setting = getenv("TZ");
    if (!setting) setting = "/etc/localtime";
    if (loaded && !strcmp(loaded, setting)) return;
    free(loaded);
    loaded = strdup(setting);
    load(setting);
}

void tzset(void) { follow_setting(); }

const char *__zone_name(int is_summer) {
    follow_setting();
    return tzname[is_summer];
}

struct zone __zone_at(moment time) {
    UNDER_LOCK(&lock, __zone_at(time));
    follow_setting();
    uint32_t passed = table.count;
    while (passed && big_endian(table.times + 8 * (passed - 1), 8) > time) passed--;
    if (passed == table.count) return zone_by_rule(time);
    const unsigned char *zone = table.zones + ZONE_SIZE * (passed ? table.kinds[passed - 1] : 0);
    return (struct zone){big_endian(zone, 4), zone[4], table.names + zone[5]};
}
