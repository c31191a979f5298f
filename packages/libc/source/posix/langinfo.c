#include "../text/locale.h"
#include "../time/calendar.h"
#include <langinfo.h>
#include <locale.h>
#include <string.h>

char *nl_langinfo(nl_item item) {
    static char short_days[7][4], short_months[12][4];
    if (item >= ABDAY_1 && item <= ABDAY_7) return memcpy(short_days[item - ABDAY_1], __day_names[item - ABDAY_1], 3);
    if (item >= ABMON_1 && item <= ABMON_12) return memcpy(short_months[item - ABMON_1], __month_names[item - ABMON_1], 3);
    if (item >= DAY_1 && item <= DAY_7) return (char *)__day_names[item - DAY_1];
    if (item >= MON_1 && item <= MON_12) return (char *)__month_names[item - MON_1];
    if (item == NL_LOCALE_NAME(item >> 16 & 7) && item >> 16 < LC_ALL) return locale_name(current_choice(), item >> 16);
    switch (item) {
    case CODESET: return current_locale() == LOCALE_UTF8 ? "UTF-8" : "ANSI_X3.4-1968";
    case RADIXCHAR: return ".";
    case AM_STR: return "AM";
    case PM_STR: return "PM";
    case D_T_FMT: return (char *)__time_format_of('c');
    case D_FMT: return (char *)__time_format_of('x');
    case T_FMT: return (char *)__time_format_of('X');
    case T_FMT_AMPM: return (char *)__time_format_of('r');
    case CRNCYSTR: return "-";
    case YESEXPR: return "^[yY]";
    case NOEXPR: return "^[nN]";
    default: return "";
    }
}
