#include "process.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    if (__program_name) {
        const char *slash = strrchr(__program_name, '/');
        fprintf(stderr, "%s: ", slash ? slash + 1 : __program_name);
    }
    fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
    abort();
}
