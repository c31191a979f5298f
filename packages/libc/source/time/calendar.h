#ifndef CALENDAR_H
#define CALENDAR_H

#include <time.h>

/* Seconds or days since 1970, with room to see that a result does not fit in time_t. A 16-bit machine does without. */
#if __INT_MAX__ > 32767
typedef long long moment;
#else
typedef long moment;
#endif

#define HOUR 3600L
#define DAY 86400L

/* How local time differs from universal time at some moment. */
struct zone {
    long seconds_east;
    int is_summer;
    const char *name;
};

struct zone __zone_at(moment time);

/* The name of the local zone in summer or in winter. */
const char *__zone_name(int is_summer);

/* In English, from Sunday and from January. The first three letters are the short names. */
extern const char *const __day_names[7], *const __month_names[12];

/* The format that a conversion of `strftime` such as %T stands for, or a null pointer. */
const char *__time_format_of(int letter);

/* The day on which a month starts. Months count from 0 and may run over into other years. */
moment __first_day_of(moment year, int month);

/* Fills in the date and time of day, or gives a null pointer if the year does not fit. */
struct tm *__break_down(moment time, struct tm *parts);

static inline moment floor_quotient(moment top, long bottom) { return top / bottom - (top % bottom < 0); }
static inline int weekday_of(moment day) { return ((day + 4) % 7 + 7) % 7; }

#endif
