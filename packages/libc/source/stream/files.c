#include "../process/result.h"
#include "stream.h"
#include <fcntl.h>
#include <stdint.h>
#include <string.h>

#define TEMPORARY_NAME "/tmp/fileXXXXXX"

int remove(const char *path) {
    int result = __system_remove(path, 0);
    return checked(result == -EISDIR ? __system_remove(path, 1) : result);
}

int rename(const char *from, const char *to) { return checked(__system_rename(from, to)); }

void __randomize_name(char *name) {
    static uint64_t state;
    state = (state + __system_clock(SYSTEM_CLOCK_SINCE_1970) + (uintptr_t)&name) * 6364136223846793005 + 1;
    uint32_t bits = state >> 32;
    char *letters = name + strlen(name) - 6;
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (int index = 0; index < 6; index++, bits /= 36) letters[index] = alphabet[bits % 36];
}

int __create_temporary(char *name) {
    int result = -EEXIST;
    for (int attempt = 0; attempt < TMP_MAX && result == -EEXIST; attempt++) {
        __randomize_name(name);
        result = __system_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    }
    return checked(result);
}

FILE *tmpfile(void) {
    char name[] = TEMPORARY_NAME;
    int descriptor = __create_temporary(name);
    if (descriptor < 0) return NULL;
    __system_remove(name, 0);
    FILE *stream = __stream_create(descriptor, "w+", 0);
    if (!stream) __system_close(descriptor);
    return stream;
}

char *tmpnam(char *name) {
    static char shared[L_tmpnam];
    name = strcpy(name ? name : shared, TEMPORARY_NAME);
    for (int attempt = 0; attempt < TMP_MAX; attempt++) {
        __randomize_name(name);
        if (__system_status(name, -1, &(struct __system_status){0}) < 0) return name;
    }
    return NULL;
}
