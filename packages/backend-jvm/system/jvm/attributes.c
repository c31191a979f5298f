/* Permissions, owners and times. */
#include "layer.h"

enum { ALL_PERMISSIONS = 0777, ALL_MODE_BITS = 07777, USUAL_MASK = 022 };

/*
 * Java cannot change the host's `umask`, so the program's mask is applied on top of it. A permission that only the
 * host's mask removes is restored once the file exists. Both masks are 0 until the program first calls `umask`.
 */
static int own_mask, host_mask;

int __system_set_creation_mask(int mask) {
    static int has_read_host_mask;
    if (!has_read_host_mask) {
        int found = __jvm_host_number("/proc/self/status", "\nUmask:", 8);
        own_mask = host_mask = found < 0 ? USUAL_MASK : found;
        has_read_host_mask = 1;
    }
    int earlier = own_mask;
    own_mask = mask & ALL_PERMISSIONS;
    return earlier;
}

java_object __jvm_creation_attributes(int permissions, int usual) {
    permissions &= ALL_PERMISSIONS & ~own_mask;
    if (permissions == usual || !is_posix_host()) return FileAttribute_array(0);
    char text[] = "rwxrwxrwx";
    for (int bit = 0; bit < 9; bit++) if (!(permissions & 0400 >> bit)) text[bit] = '-';
    java_object attributes = FileAttribute_array(1);
    java_set_element(attributes, 0, Permissions_asFileAttribute(Permissions_fromString(text)));
    return attributes;
}

/* Java's attribute also has no place for the sticky bit and its kin. */
int __jvm_masked_by_host(int permissions) {
    return permissions & ~own_mask & (host_mask | (ALL_MODE_BITS & ~ALL_PERMISSIONS));
}

static int set_attribute(java_object path, int follows_link, const char *name, java_object value) {
    Files_setAttribute(path, name, value, __jvm_link_options(follows_link));
    return __jvm_failure();
}

void __jvm_unmask(java_object path, int permissions) {
    struct __system_status status;
    int missing = __jvm_masked_by_host(permissions);
    if (!missing || __jvm_status(path, 0, &status) < 0 || S_ISLNK(status.mode)) return;
    set_attribute(path, 1, "unix:mode", Integer_valueOf((status.mode & ALL_MODE_BITS) | missing));
}

/* Finds the file with this name or, if that is null, the one open as `descriptor`. */
static int find(const char *name, int descriptor, java_object *path) {
    if (name) return (*path = __jvm_path(name)) < 0 ? *path : 0;
    struct open_file *file = __jvm_file(descriptor);
    int result = file ? __jvm_locate(file) : -EBADF;
    if (result == 0) *path = file->path;
    return result;
}

int __system_set_permissions(const char *name, int descriptor, int permissions) {
    JAVA_SCOPE;
    java_object path;
    int result = find(name, descriptor, &path);
    return result ?: set_attribute(path, 1, "unix:mode", Integer_valueOf(permissions & ALL_MODE_BITS));
}

int __system_set_owner(const char *name, int descriptor, int follows_link, int user, int group) {
    JAVA_SCOPE;
    java_object path;
    struct __system_status status;
    follows_link |= !name;
    int result = find(name, descriptor, &path) ?: __jvm_status(path, follows_link, &status);
    if (result == 0 && user != -1) result = set_attribute(path, follows_link, "unix:uid", Integer_valueOf(user));
    if (result == 0 && group != -1) result = set_attribute(path, follows_link, "unix:gid", Integer_valueOf(group));
    return result;
}

static int set_time(java_object path, int follows_link, const char *name, long long time) {
    if (time == SYSTEM_TIME_UNCHANGED) return 0;
    return set_attribute(path, follows_link, name, FileTime_from(time, TimeUnit_NANOSECONDS()));
}

int __system_set_times(const char *name, int descriptor, int follows_link, long long accessed, long long modified) {
    JAVA_SCOPE;
    java_object path;
    struct __system_status status;
    follows_link |= !name;
    int result = find(name, descriptor, &path) ?: __jvm_status(path, follows_link, &status);
    if (result < 0) return result;
    /* Java opens and closes the file to set its times. That would wait on a pipe, and drop the program's locks. */
    if (S_ISFIFO(status.mode) || __jvm_is_locked(&status)) return -ENOTSUP;
    result = set_time(path, follows_link, "lastAccessTime", accessed);
    return result ?: set_time(path, follows_link, "lastModifiedTime", modified);
}
