/* Files and directories named after a template such as "logXXXXXX". */
#define _GNU_SOURCE
#include "../process/result.h"
#include "../stream/stream.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

/* Finds the six X's before the suffix. */
static char *letters_in(char *name, int suffix_length) {
    size_t length = strlen(name), tail = suffix_length + 6U;
    int is_template = suffix_length >= 0 && length >= tail && !strncmp(name + length - tail, "XXXXXX", 6);
    return is_template ? name + length - tail : (fail_with(EINVAL), NULL);
}

int mkostemps(char *name, int suffix_length, int flags) {
    char *letters = letters_in(name, suffix_length);
    return letters ? __create_temporary(name, letters, flags & ~O_ACCMODE) : -1;
}

int mkostemp(char *name, int flags) { return mkostemps(name, 0, flags); }
int mkstemps(char *name, int suffix_length) { return mkostemps(name, suffix_length, 0); }
int mkstemp(char *name) { return mkostemps(name, 0, 0); }

char *mkdtemp(char *name) {
    char *letters = letters_in(name, 0);
    for (int attempt = 0; letters && attempt < TMP_MAX; attempt++) {
        __randomize_name(letters);
        if (mkdirat(AT_FDCWD, name, 0700) == 0) return name;
        if (errno != EEXIST) break;
    }
    return NULL;
}

char *mktemp(char *name) {
    char *letters = letters_in(name, 0);
    if (!letters || !__find_unused_name(name, letters)) *name = 0;
    return name;
}
