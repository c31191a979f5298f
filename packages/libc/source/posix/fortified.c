/* What our headers and glibc's call under _FORTIFY_SOURCE. `room` is the size of the destination, as far as the compiler knows. */
#define _GNU_SOURCE
#include "../../system/system.h"
#include "../format/format.h"
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

_Noreturn void __chk_fail(void) {
    static const char message[] = "*** buffer overflow detected ***: terminated\n";
    __system_write(2, message, sizeof message - 1);
    abort();
}

static size_t within(size_t size, size_t room) {
    if (size > room) __chk_fail();
    return size;
}

void *__memcpy_chk(void *to, const void *from, size_t size, size_t room) { return memcpy(to, from, within(size, room)); }
void *__mempcpy_chk(void *to, const void *from, size_t size, size_t room) { return mempcpy(to, from, within(size, room)); }
void *__memmove_chk(void *to, const void *from, size_t size, size_t room) { return memmove(to, from, within(size, room)); }
void *__memset_chk(void *to, int value, size_t size, size_t room) { return memset(to, value, within(size, room)); }
char *__strcpy_chk(char *to, const char *from, size_t room) { return memcpy(to, from, within(strlen(from) + 1, room)); }
char *__stpcpy_chk(char *to, const char *from, size_t room) { return within(strlen(from) + 1, room), stpcpy(to, from); }
char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) { return strncpy(to, from, within(size, room)); }
char *__stpncpy_chk(char *to, const char *from, size_t size, size_t room) { return stpncpy(to, from, within(size, room)); }

char *__strncat_chk(char *to, const char *from, size_t limit, size_t room) {
    within(strlen(to) + strnlen(from, limit) + 1, room);
    return strncat(to, from, limit);
}

char *__strcat_chk(char *to, const char *from, size_t room) { return __strncat_chk(to, from, -1, room); }
long __fdelt_chk(long descriptor) { return within(descriptor, FD_SETSIZE - 1) / NFDBITS; }
ssize_t __read_chk(int descriptor, void *data, size_t size, size_t room) { return read(descriptor, data, within(size, room)); }
char *__fgets_chk(char *text, size_t room, int size, FILE *stream) { return fgets(text, size > 0 ? within(size, room) : 0, stream); }

size_t __fread_chk(void *data, size_t room, size_t size, size_t count, FILE *stream) {
    return fread(data, size, size ? within(count, room / size) : count, stream);
}

/* The printf family */

int __vsprintf_chk(char *text, int level, size_t room, const char *format, va_list arguments) {
    if (room > __INT_MAX__) return vsprintf(text, format, arguments);
    int count = vsnprintf(text, room, format, arguments);
    within(count + 1U, room);
    return count;
}

int __vsnprintf_chk(char *text, size_t size, int level, size_t room, const char *format, va_list arguments) {
    return vsnprintf(text, within(size, room), format, arguments);
}

int __vprintf_chk(int level, const char *format, va_list arguments) { return vprintf(format, arguments); }
int __vfprintf_chk(FILE *stream, int level, const char *format, va_list arguments) { return vfprintf(stream, format, arguments); }
int __printf_chk(int level, const char *format, ...) { FORWARD(format, vprintf(format, arguments)); }
int __fprintf_chk(FILE *stream, int level, const char *format, ...) { FORWARD(format, vfprintf(stream, format, arguments)); }

int __sprintf_chk(char *text, int level, size_t room, const char *format, ...) {
    FORWARD(format, __vsprintf_chk(text, level, room, format, arguments));
}

int __snprintf_chk(char *text, size_t size, int level, size_t room, const char *format, ...) {
    FORWARD(format, __vsnprintf_chk(text, size, level, room, format, arguments));
}
