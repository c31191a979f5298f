/* Named values that are stored with a file. Each call takes a path, a path that is not followed, or a descriptor. */
#include "../call.h"
#include <sys/xattr.h>

#define CALLS(prefix, type)                                                                                     \
    ssize_t prefix##getxattr(type file, const char *name, void *value, size_t size) {                           \
        return POSIX(prefix##getxattr, file, name, value, size);                                                \
    }                                                                                                           \
    int prefix##setxattr(type file, const char *name, const void *value, size_t size, int flags) {              \
        return POSIX(prefix##setxattr, file, name, value, size, flags);                                         \
    }                                                                                                           \
    ssize_t prefix##listxattr(type file, char *names, size_t size) { return POSIX(prefix##listxattr, file, names, size); } \
    int prefix##removexattr(type file, const char *name) { return POSIX(prefix##removexattr, file, name); }

CALLS(, const char *)
CALLS(l, const char *)
CALLS(f, int)
