/* The calendar, strftime and time zones. */
#include "random.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void show(const struct tm *parts) {
    char text[300];
    size_t length = strftime(text, sizeof text, "%a %A %b %B %c %C %d %D %e %F %g %G %H %I %j %m %M %p %r %R %S %T "
                             "%u %U %V %w %W %x %X %y %Y %z %Z %% %Ey %-d %k%n", parts);
    printf("%d %d %s", (int)length, parts->tm_isdst, text);
}

int main(void) {
    const char *zones[] = {"UTC0", "", "CET-1CEST,M3.5.0,M10.5.0/3", "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0",
                           "AAA3BBB,J60/1,300", "America/New_York"};
    for (int zone = 0; zone < 6; zone++) {
        setenv("TZ", zones[zone], 1);
        tzset();
        for (int round = 0; round < ROUNDS / 20; round++) {
            time_t time = below(2000000000), earlier = -time;
            struct tm parts = *localtime(&time);
            show(&parts), show(gmtime(&earlier));
            printf("%d %s", mktime(&parts) == time, ctime(&time));
            parts = (struct tm){below(200) - 100, below(99), 12, below(90) - 30, below(40) - 20, 75 + below(55), .tm_isdst = -1};
            printf("%lld ", (long long)mktime(&parts)), show(&parts);
        }
    }
    char text[5];
    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    nanosleep(&(struct timespec){0, 2000000}, NULL);
    clock_gettime(CLOCK_MONOTONIC, &after);
    printf("%d ", (after.tv_sec - before.tv_sec) * 1e9 + after.tv_nsec - before.tv_nsec >= 2e6);
    printf("%d %d %g\n", time(NULL) > 1700000000, (int)strftime(text, 4, "%Y", gmtime(&(time_t){0})), difftime(1, 5));
}
