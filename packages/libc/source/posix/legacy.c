/* What POSIX has dropped or marked obsolescent, but older programs still call. */
#define _GNU_SOURCE
#include "../process/result.h"
#include <dirent.h>
#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <unistd.h>

/* Numbers */

int finite(double x) { return isfinite(x); }
double drem(double x, double y) { return remainder(x, y); }
char *gcvt(double x, int digits, char *text) { return sprintf(text, "%.*g", digits < 17 ? digits : 17, x), text; }

/* Takes the point and any exponent out of a printed number, and gives the place of the point. */
static int strip_point(char *text) {
    char *exponent = strchr(text, 'e');
    int place = strcspn(text, ".e") + (exponent ? atoi(exponent + 1) : 0);
    if (exponent) *exponent = 0;
    char *point = strchr(text, '.');
    if (point) memmove(point, point + 1, strlen(point));
    return place;
}

char *ecvt(double x, int digits, int *place, int *is_negative) {
    static char text[32];
    *is_negative = isfinite(x) && signbit(x);
    if (!isfinite(x)) return *place = 0, gcvt(x, 1, text);
    sprintf(text, "%.*e", digits < 1 ? 0 : digits < 17 ? digits - 1 : 16, fabs(x));
    *place = strip_point(text);
    return digits < 1 ? "" : text;
}

char *fcvt(double x, int decimals, int *place, int *is_negative) {
    static char text[__DBL_MAX_10_EXP__ + 20];
    if (!isfinite(x)) return ecvt(x, 1, place, is_negative);
    *is_negative = signbit(x) != 0;
    sprintf(text, "%.*f", decimals < 0 ? 0 : decimals < 17 ? decimals : 17, fabs(x));
    int zeros = x == 0 || decimals <= 0 ? 0 : strspn(text, "0.");
    *place = strip_point(text);
    /* The point was counted among the zeros. */
    if (zeros) *place -= --zeros;
    return text + zeros;
}

static const char base_64[] = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

long a64l(const char *text) {
    unsigned value = 0;
    const char *digit;
    for (int index = 0; index < 6 && text[index] && (digit = strchr(base_64, text[index])); index++) {
        value |= (unsigned)(digit - base_64) << 6 * index;
    }
    return (int)value;
}

char *l64a(long number) {
    static char text[7];
    char *next = text;
    for (unsigned value = number; value; value /= 64) *next++ = base_64[value % 64];
    return *next = 0, text;
}

/* Files */

int getw(FILE *stream) {
    int word;
    return fread(&word, sizeof word, 1, stream) ? word : EOF;
}

int putw(int word, FILE *stream) { return fwrite(&word, sizeof word, 1, stream) ? 0 : EOF; }

char *tempnam(const char *folder, const char *prefix) {
    const char *preferred = secure_getenv("TMPDIR");
    if (preferred && access(preferred, W_OK) == 0) folder = preferred;
    else if (!folder || access(folder, W_OK) < 0) folder = P_tmpdir;
    char *name;
    if (asprintf(&name, "%s/%.5sXXXXXX", folder, prefix ? prefix : "file") < 0) return NULL;
    return *mktemp(name) ? name : (free(name), NULL);
}

int readdir_r(DIR *directory, struct dirent *entry, struct dirent **result) {
    int saved = errno;
    errno = 0;
    struct dirent *found = readdir(directory);
    int error = found ? 0 : errno;
    errno = saved;
    *result = found ? memcpy(entry, found, offsetof(struct dirent, d_name) + strlen(found->d_name) + 1) : NULL;
    return error;
}

int ftime(struct timeb *result) {
    struct timeval now;
    if (gettimeofday(&now, NULL) < 0) return -1;
    return *result = (struct timeb){now.tv_sec, now.tv_usec / 1000}, 0;
}

/* Signals */

/* Returns whether the signal was blocked, or -1. */
static int change_mask(int change, int number) {
    sigset_t set;
    sigemptyset(&set);
    return sigaddset(&set, number) < 0 || sigprocmask(change, &set, &set) < 0 ? -1 : sigismember(&set, number);
}

int sighold(int number) { return -(change_mask(SIG_BLOCK, number) < 0); }
int sigrelse(int number) { return -(change_mask(SIG_UNBLOCK, number) < 0); }
int sigignore(int number) { return sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL); }

void (*sigset(int number, void (*handler)(int)))(int) {
    struct sigaction previous;
    if (sigaction(number, handler == SIG_HOLD ? NULL : &(struct sigaction){.sa_handler = handler}, &previous) < 0) return SIG_ERR;
    return change_mask(handler == SIG_HOLD ? SIG_BLOCK : SIG_UNBLOCK, number) ? SIG_HOLD : previous.sa_handler;
}
