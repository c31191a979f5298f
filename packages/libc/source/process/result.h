/* Calling the system layer, and turning its results into C's. */
#ifndef RESULT_H
#define RESULT_H

#include "../../system/system.h"
#include <errno.h>

static inline int fail_with(int error) {
    errno = error;
    return -1;
}

/* The system returns a negated error number where C sets errno and returns -1. */
static inline int checked(int result) { return result < 0 ? fail_with(-result) : result; }
static inline long long checked_wide(long long result) { return result < 0 ? fail_with(-result) : result; }

/* The system counts in int, and a transfer may always be cut short. */
static inline int transfer_size(__SIZE_TYPE__ size) { return size > __INT_MAX__ ? __INT_MAX__ / 2 + 1 : size; }

/* `__system_open` and `__system_write`, with what a kernel would add: the close-on-exec flag, and SIGPIPE. */
int __open_file(const char *path, int flags, int permissions);
int __write_file(int descriptor, const void *buffer, int count);

#endif
