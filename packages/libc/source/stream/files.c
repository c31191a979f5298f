/* ISO C's operations on files by name. */
#include "../process/result.h"
#include "stream.h"
#include <fcntl.h>
#include <stdint.h>
#include <string.h>

#define TEMPORARY_PREFIX "/tmp/file"
#define TEMPORARY_NAME TEMPORARY_PREFIX "XXXXXX"

int remove(const char *path) {
    int result = __system_remove(path, 0);
    return checked(result == -EISDIR ? __system_remove(path, 1) : result);
}

int rename(const char *from, const char *to) { return checked(__system_rename(from, to)); }

/* On a system without random bytes, the clock and a counter make the names differ. */
void __randomize_name(char *letters) {
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    static uint64_t state;
    uint32_t bits;
    if (__system_random(&bits, sizeof bits) < 0) {
        state = (state + __system_clock(SYSTEM_CLOCK_SINCE_1970)) * 6364136223846793005 + 1;
        bits = state >> 32;
    }
    for (int index = 0; index < 6; index++, bits /= 36) letters[index] = alphabet[bits % 36];
}

int __create_temporary(char *name, char *letters, int flags) {
    int result = -EEXIST;
    for (int attempt = 0; attempt < TMP_MAX && result == -EEXIST; attempt++) {
        __randomize_name(letters);
        result = __open_file(name, flags | O_RDWR | O_CREAT | O_EXCL, 0600);
    }
    return checked(result);
}

char *__find_unused_name(char *name, char *letters) {
    for (int attempt = 0; attempt < TMP_MAX; attempt++) {
        __randomize_name(letters);
        int result = __system_access(name, 0);
        if (result == -ENOENT) return name;
        if (checked(result) < 0) break;
    }
    return NULL;
}

FILE *tmpfile(void) {
    char name[] = TEMPORARY_NAME;
    int descriptor = __create_temporary(name, name + strlen(TEMPORARY_PREFIX), 0);
    if (descriptor < 0) return NULL;
    __system_remove(name, 0);
    FILE *stream = __stream_create(descriptor, "w+", 0);
    if (!stream) __system_close(descriptor);
    return stream;
}

char *tmpnam(char *name) {
    static char shared[L_tmpnam];
    name = strcpy(name ? name : shared, TEMPORARY_NAME);
    return __find_unused_name(name, name + strlen(TEMPORARY_PREFIX));
}
