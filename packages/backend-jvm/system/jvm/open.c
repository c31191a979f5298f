/* Opening files. */
#include "layer.h"

enum { DATA_SYNC_FLAG = 010000, USUAL_PERMISSIONS = 0666 };

/* Takes `open`'s flags, but only in the combinations that Java allows. */
static java_object open_channel(java_object path, int flags, int permissions) {
    java_object options = HashSet_new();
    int access = flags & O_ACCMODE;
    if (access != O_WRONLY) Set_add(options, OpenOption_READ());
    if (access != O_RDONLY) Set_add(options, flags & O_APPEND ? OpenOption_APPEND() : OpenOption_WRITE());
    if (flags & O_CREAT) Set_add(options, flags & O_EXCL ? OpenOption_CREATE_NEW() : OpenOption_CREATE());
    if (flags & O_TRUNC) Set_add(options, OpenOption_TRUNCATE_EXISTING());
    if (flags & DATA_SYNC_FLAG) Set_add(options, OpenOption_SYNC());
    if (flags & O_NOFOLLOW) Set_add(options, LinkOption_NOFOLLOW_LINKS());
    java_object attributes =
        flags & O_CREAT ? __jvm_creation_attributes(permissions, USUAL_PERMISSIONS) : FileAttribute_array(0);
    return or_failure(FileChannel_open(path, options, attributes));
}

/*
 * Java creates a file only for writing, and does not say whether it did. Where either matters, the first attempt is to
 * create a new file.
 */
static java_object open_or_create(java_object path, int flags, int permissions) {
    int only_reads = (flags & O_ACCMODE) == O_RDONLY;
    if (flags & O_CREAT && (only_reads || __jvm_masked_by_host(permissions))) {
        java_object channel = open_channel(path, flags | O_EXCL | (only_reads ? O_RDWR : 0), permissions);
        if (channel >= 0) __jvm_unmask(path, permissions);
        if (channel != -EEXIST || flags & O_EXCL) return channel;
    }
    return open_channel(path, flags, permissions);
}

static int check_directory(java_object path, int flags) {
    struct __system_status status;
    return __jvm_status(path, !(flags & O_NOFOLLOW), &status) ?: S_ISDIR(status.mode) ? 0 : -ENOTDIR;
}

int __system_open(const char *name, int flags, int permissions) {
    CHANNEL_SCOPE;
    int descriptor = __jvm_free_descriptor(0);
    if (descriptor < 0) return descriptor;
    if (flags & O_CREAT && flags & O_DIRECTORY) return -EINVAL;
    if (flags & O_CREAT && ends_in_slash(name)) return -EISDIR;
    java_object path = __jvm_path(name);
    if (path < 0) return path;
    int result = flags & O_DIRECTORY ? check_directory(path, flags) : 0;
    if (result < 0) return result;

    /* A channel that appends can neither read nor truncate. A file that does those gets its appender second. */
    int only_appends = (flags & (O_ACCMODE | O_APPEND | O_TRUNC)) == (O_WRONLY | O_APPEND);
    java_object channel = open_or_create(path, only_appends ? flags : flags & ~O_APPEND, permissions);
    if (channel < 0) return channel;
    struct open_file *file = __jvm_attach_file(descriptor);
    file->flags = flags;
    file->path = java_keep(path);
    *(only_appends ? &file->appender : &file->channel) = java_keep(channel);
    /* Another process may already have removed the name. */
    if (__jvm_status(path, 1, &file->status) < 0) {
        file->status = (struct __system_status){.mode = S_IFREG, .inode = -1 - descriptor};
    }

    if (flags & O_CREAT && S_ISDIR(file->status.mode)) result = -EISDIR;
    else if (flags & O_APPEND) result = __jvm_reopen(file, 1);
    if (result < 0) __system_close(descriptor);
    return result ?: descriptor;
}

/* Closing either channel would drop the program's locks on the file, so both stay open from then on. */
int __jvm_reopen(struct open_file *file, int appends) {
    java_object *channel = appends ? &file->appender : &file->channel;
    if (*channel || !may_write(file) || (file->stream && !appends)) return 0;
    int result = __jvm_locate(file);
    if (!S_ISREG(file->status.mode)) return 0;
    if (result < 0) return result;
    int flags = O_WRONLY | (appends ? O_APPEND : 0) | (file->flags & DATA_SYNC_FLAG);
    java_object opened = open_channel(file->path, flags, 0);
    if (opened < 0) return opened;
    *channel = java_keep(opened);
    return 0;
}
