/* Part 2 of system.h for a system that has only part 1. What part 1 cannot answer fails with ENOSYS. */
#include "../system.h"
#include <errno.h>

int __system_access(const char *path, int uses) {
    struct __system_status status = {0};
    int result = __system_status(path, -1, &status);
    if (result < 0) return result;
    int owner_permissions = status.mode >> 6;
    return (owner_permissions & uses) == uses ? 0 : -EACCES;
}

int __system_identity(int which) { return -ENOSYS; }
int __system_set_creation_mask(int mask) { return -ENOSYS; }
int __system_change_directory(const char *path) { return -ENOSYS; }
int __system_random(void *buffer, int count) { return -ENOSYS; }
int __system_duplicate(int descriptor, int number, int is_exact) { return -ENOSYS; }
int __system_open_flags(int descriptor) { return -ENOSYS; }
int __system_set_appending(int descriptor, int appends) { return -ENOSYS; }
int __system_can_read(int descriptor) { return -ENOSYS; }
int __system_directory_path(int descriptor, char *path, int capacity) { return -ENOSYS; }
int __system_lock(int descriptor, int action, struct __system_lock *lock) { return -ENOSYS; }
int __system_lock_file(int descriptor, int kind, int waits) { return -ENOLCK; }
int __system_link_status(const char *path, struct __system_status *status) { return -ENOSYS; }
int __system_read_link(const char *path, char *text, int capacity) { return -ENOSYS; }
int __system_make_link(const char *target, const char *path, int is_symbolic) { return -ENOSYS; }
int __system_set_permissions(const char *path, int descriptor, int permissions) { return -ENOSYS; }
int __system_set_owner(const char *path, int descriptor, int follows_link, int user, int group) { return -ENOSYS; }

int __system_set_times(const char *path, int descriptor, int follows_link, long long accessed, long long modified) {
    return -ENOSYS;
}
