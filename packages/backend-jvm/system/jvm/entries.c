/* Making, removing, renaming and listing the entries of directories. */
#include "layer.h"

enum { USUAL_PERMISSIONS = 0777, UNKNOWN_KIND = 0 };

/* Returns 1 if the entry itself is a directory, and 0 if it is anything else, a link to a directory included. */
static int is_directory(java_object path) {
    struct __system_status status;
    return path < 0 ? path : __jvm_status(path, 0, &status) ?: S_ISDIR(status.mode);
}

int __system_remove(const char *name, int wants_directory) {
    JAVA_SCOPE;
    java_object path = __jvm_entry_path(name);
    int found = is_directory(path);
    if (found < 0) return found;
    if (found && !wants_directory) return -EISDIR;
    if (!found && (wants_directory || ends_in_slash(name))) return -ENOTDIR;
    Files_delete(path);
    return __jvm_failure();
}

/* Java's atomic move is `rename` and nothing more. */
int __system_rename(const char *from_name, const char *to_name) {
    JAVA_SCOPE;
    java_object from = __jvm_entry_path(from_name), to = __jvm_entry_path(to_name);
    if (from < 0 || to < 0) return from < 0 ? from : to;
    int found = ends_in_slash(from_name) || ends_in_slash(to_name) ? is_directory(from) : 1;
    if (found <= 0) return found ?: -ENOTDIR;
    java_object options = CopyOption_array(1);
    java_set_element(options, 0, CopyOption_ATOMIC_MOVE());
    Files_move(from, to, options);
    return __jvm_failure();
}

int __system_make_directory(const char *name, int permissions) {
    JAVA_SCOPE;
    java_object path = __jvm_entry_path(name);
    if (path < 0) return path;
    Files_createDirectory(path, __jvm_creation_attributes(permissions, USUAL_PERMISSIONS));
    int failure = __jvm_failure();
    if (!failure) __jvm_unmask(path, permissions);
    return failure;
}

int __system_make_link(const char *target_name, const char *name, int is_symbolic) {
    JAVA_SCOPE;
    java_object target = is_symbolic ? __jvm_literal_path(target_name) : __jvm_path(target_name);
    java_object path = __jvm_entry_path(name);
    if (target < 0 || path < 0) return target < 0 ? target : path;
    /* A new link is not a directory. */
    if (ends_in_slash(name)) return is_directory(path) < 0 ? -ENOENT : -EEXIST;
    if (is_symbolic) Files_createSymbolicLink(path, target, FileAttribute_array(0));
    else Files_createLink(path, target);
    return __jvm_failure();
}

int __system_read_link(const char *name, char *text, int capacity) {
    JAVA_SCOPE;
    java_object path = __jvm_path(name);
    java_object target = path < 0 ? path : or_failure(Files_readSymbolicLink(path));
    if (target < 0) return target;
    int length = __jvm_path_bytes(target, text, capacity);
    return length < capacity ? length : capacity;
}

int __system_list_directory(const char *name, char *entries, int capacity) {
    JAVA_SCOPE;
    java_object path = __jvm_path(name);
    if (path < 0) return path;
    /* Java opens the name whatever it is, which could wait on a pipe or drop locks. Only a directory has a ".". */
    java_object listing = or_failure(Files_newDirectoryStream(Path_resolve(path, __jvm_literal_path("."))));
    if (listing < 0) return listing;
    int length = 0;
    for (java_object iterator = Iterable_iterator(listing); Iterator_hasNext(iterator);) {
        JAVA_SCOPE;
        int start = length + 1;
        java_object entry = Path_getFileName(Iterator_next(iterator));
        length = start + __jvm_path_bytes(entry, entries + start, capacity - start) + 1;
        if (length > capacity) continue;
        entries[start - 1] = UNKNOWN_KIND;
        entries[length - 1] = 0;
    }
    int failure = __jvm_failure();
    Closeable_close(listing);
    return failure ?: length;
}

int __system_directory_path(int descriptor, char *bytes, int capacity) {
    JAVA_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    int result = __jvm_locate(file);
    if (!S_ISDIR(file->status.mode)) return -ENOTDIR;
    java_object path = result ?: or_failure(Path_toRealPath(file->path, LinkOption_array(0)));
    return path < 0 ? path : __jvm_store_path(path, bytes, capacity);
}
