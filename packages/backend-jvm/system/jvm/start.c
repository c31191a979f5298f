/*
 * Java decodes the arguments and the environment by the locale. That loses every byte beyond ASCII under LANG=C, and
 * any that is not UTF-8 otherwise, so two different file names could arrive as one. Linux still has the original bytes.
 */
#include "layer.h"

int __libc_start(int argument_count, char **arguments, char **environment);
void __libc_load(char **environment);

static int is_ascii(char byte) { return !(byte & 0x80); }

static int is_all_ascii(char **strings) {
    for (; *strings; strings++) {
        for (const char *next = *strings; *next; next++) if (!is_ascii(*next)) return 0;
    }
    return 1;
}

/* Whether two strings are the same but for their runs of bytes beyond ASCII. */
static int is_like(const char *first, const char *second) {
    while (*first && *second) {
        if (is_ascii(*first) || is_ascii(*second)) {
            if (*first++ != *second++) return 0;
        } else {
            while (!is_ascii(*first)) first++;
            while (!is_ascii(*second)) second++;
        }
    }
    return *first == *second;
}

/*
 * Replaces strings with their originals, from a file that holds each with a zero after it. A program's arguments are
 * the last of the JVM's, so both lists are read from the end. The environment is in no particular order.
 */
static void restore(char **strings, const char *file_name, int is_ordered) {
    if (is_all_ascii(strings)) return;
    JAVA_SCOPE;
    java_object content = __jvm_read_host_file(file_name);
    int size = content ? java_get_bytes(content, NULL, 0) : 0;
    char *first = size ? __system_extend_heap((size + 4095) & -4096) : NULL;
    if (!first) return;
    java_get_bytes(content, first, size);
    char **string = strings, *end = first + size;
    while (*string) string++;
    while (string-- > strings) {
        for (char *original = end; original > first;) {
            do original--;
            while (original > first && original[-1]);
            if (!is_like(*string, original)) continue;
            *string = original;
            if (is_ordered) end = original;
            break;
        }
    }
}

void __jvm_load(char **environment) {
    restore(environment, "/proc/self/environ", 0);
    __libc_load(environment);
}

int __jvm_start(int argument_count, char **arguments, char **environment) {
    restore(arguments + 1, "/proc/self/cmdline", 1);
    restore(environment, "/proc/self/environ", 0);
    return __libc_start(argument_count, arguments, environment);
}
