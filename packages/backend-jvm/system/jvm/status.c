/* What `stat` and its kin tell. */
#include "layer.h"

#define COMMON_ATTRIBUTES "size,lastModifiedTime,lastAccessTime"

static long long number_in(java_object attributes, const char *name) {
    return Number_longValue(Map_get(attributes, name));
}

static int flag_in(java_object attributes, const char *name) { return Boolean_booleanValue(Map_get(attributes, name)); }

static long long time_in(java_object attributes, const char *name) {
    return FileTime_to(Map_get(attributes, name), TimeUnit_NANOSECONDS());
}

/* Windows has no modes or inode numbers to give. A hash of the real path stands for the inode. */
static void imitate_unix(java_object path, int follows_link, java_object attributes, struct __system_status *status) {
    status->mode = flag_in(attributes, "isSymbolicLink") ? S_IFLNK | 0777
                   : flag_in(attributes, "isDirectory")  ? S_IFDIR | 0755
                                                         : S_IFREG | 0644;
    java_object real_path = Path_toRealPath(path, __jvm_link_options(follows_link)) ?: path;
    status->inode = (unsigned)String_hashCode(Object_toString(real_path));
    status->links = 1;
    status->changed = status->modified;
}

int __jvm_status(java_object path, int follows_link, struct __system_status *status) {
    JAVA_SCOPE;
    const char *names = is_posix_host() ? "unix:mode,ino,dev,nlink,uid,gid,ctime," COMMON_ATTRIBUTES
                                        : "isSymbolicLink,isDirectory," COMMON_ATTRIBUTES;
    java_object attributes = or_failure(Files_readAttributes(path, names, __jvm_link_options(follows_link)));
    /* Newer versions of Java report ENOTDIR here as ENOENT, but not when reading a link. */
    if (attributes == -ENOENT && or_failure(Files_readSymbolicLink(path)) == -ENOTDIR) return -ENOTDIR;
    if (attributes < 0) return attributes;
    *status = (struct __system_status){
        .size = number_in(attributes, "size"),
        .modified = time_in(attributes, "lastModifiedTime"),
        .accessed = time_in(attributes, "lastAccessTime"),
    };
    if (!is_posix_host()) return imitate_unix(path, follows_link, attributes, status), 0;
    status->mode = number_in(attributes, "mode");
    status->inode = number_in(attributes, "ino");
    status->device = number_in(attributes, "dev");
    status->links = number_in(attributes, "nlink");
    status->user = number_in(attributes, "uid");
    status->group = number_in(attributes, "gid");
    status->changed = time_in(attributes, "ctime");
    return 0;
}

/* If `path` leads to the open file, it becomes the file's path. */
static int recognize(struct open_file *file, java_object path) {
    struct __system_status status;
    if (__jvm_status(path, 1, &status) < 0 || !(file->stream || is_same_file(&status, &file->status))) return 0;
    java_object earlier = file->path;
    file->path = java_keep(path);
    file->status = status;
    java_release(earlier);
    return 1;
}

/* A file whose name has changed is still in /dev/fd, under a number that Java does not tell. */
static int search_host_descriptors(struct open_file *file) {
    java_object listing = Files_newDirectoryStream(__jvm_literal_path("/dev/fd"));
    if (!listing) return 0;
    int is_found = 0;
    for (java_object entries = Iterable_iterator(listing); !is_found && Iterator_hasNext(entries);) {
        is_found = recognize(file, Iterator_next(entries));
    }
    Closeable_close(listing);
    return is_found;
}

int __jvm_locate(struct open_file *file) {
    if (!file->stream) return recognize(file, file->path) || search_host_descriptors(file) ? 0 : -ENOENT;
    char name[] = "/dev/fd/0";
    name[sizeof name - 2] += __jvm_stream_number(file);
    if (recognize(file, __jvm_literal_path(name))) return 0;
    file->status.mode = S_IFCHR | 0666;
    return -ENOSYS;
}

int __system_status(const char *name, int descriptor, struct __system_status *status) {
    CHANNEL_SCOPE;
    if (name) {
        java_object path = __jvm_path(name);
        return path < 0 ? path : __jvm_status(path, 1, status);
    }
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    __jvm_locate(file);
    *status = file->status;
    if (!S_ISREG(status->mode)) return 0;
    status->size = FileChannel_size(__jvm_channel(file));
    return __jvm_failure();
}

int __system_link_status(const char *name, struct __system_status *status) {
    JAVA_SCOPE;
    java_object path = __jvm_path(name);
    return path < 0 ? path : __jvm_status(path, 0, status);
}

int __system_access(const char *name, int uses) {
    enum { EXECUTE = 1, WRITE = 2, READ = 4 };
    JAVA_SCOPE;
    struct __system_status status;
    java_object path = __jvm_path(name);
    int result = path < 0 ? path : __jvm_status(path, 1, &status);
    if (result < 0) return result;
    if (uses & READ && !Files_isReadable(path)) return -EACCES;
    if (uses & WRITE && !Files_isWritable(path)) return -EACCES;
    return uses & EXECUTE && !Files_isExecutable(path) ? -EACCES : 0;
}
