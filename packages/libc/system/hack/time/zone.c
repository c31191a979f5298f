#include "../../../source/time/calendar.h"

struct zone __zone_at(moment time) { return (struct zone){0, 0, "UTC"}; }
const char *__zone_name(int is_summer) { return "UTC"; }
