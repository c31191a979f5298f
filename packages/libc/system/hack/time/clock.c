/* The machine has no clock, and ISO C has an answer for that. */
#include <time.h>

clock_t clock(void) { return -1; }
time_t time(time_t *result) { return result ? *result = -1 : -1; }
int timespec_get(struct timespec *now, int base) { return 0; }
double difftime(time_t later, time_t earlier) { return later - earlier; }
