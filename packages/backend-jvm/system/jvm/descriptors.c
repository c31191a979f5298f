/* The table of descriptors. */
#include "layer.h"

enum { MOST_DESCRIPTORS = 1024, STREAM_COUNT = 3, ERROR_STREAM = 2 };

static struct open_file files[MOST_DESCRIPTORS + STREAM_COUNT] = {{1, O_RDONLY}, {1, O_WRONLY}, {1, O_WRONLY}};
static struct open_file *descriptors[MOST_DESCRIPTORS] = {&files[0], &files[1], &files[2]};

void (*__jvm_release_locks)(struct open_file *);

int __jvm_stream_number(const struct open_file *file) { return file - files; }

static java_object new_stream(int number) {
    if (number == 0) return FileInputStream_new(FileDescriptor_in());
    return FileOutputStream_new(number == ERROR_STREAM ? FileDescriptor_err() : FileDescriptor_out());
}

struct open_file *__jvm_file(int descriptor) {
    struct open_file *file = (unsigned)descriptor < MOST_DESCRIPTORS ? descriptors[descriptor] : NULL;
    if (file && file < files + STREAM_COUNT && !file->stream) {
        JAVA_SCOPE;
        file->stream = java_keep(new_stream(__jvm_stream_number(file)));
    }
    return file;
}

java_object __jvm_channel(struct open_file *file) {
    if (!file->stream) return file->channel ?: file->appender;
    return may_read(file) ? FileInputStream_getChannel(file->stream) : FileOutputStream_getChannel(file->stream);
}

int __jvm_free_descriptor(int first) {
    for (int descriptor = first; descriptor < MOST_DESCRIPTORS; descriptor++) {
        if (!descriptors[descriptor]) return descriptor;
    }
    return -EMFILE;
}

struct open_file *__jvm_attach_file(int descriptor) {
    struct open_file *file = files + STREAM_COUNT;
    while (file->descriptor_count) file++;
    *file = (struct open_file){.descriptor_count = 1};
    return descriptors[descriptor] = file;
}

static int close_handle(java_object closeable) {
    if (!closeable) return 0;
    Closeable_close(closeable);
    java_release(closeable);
    return __jvm_transfer_failure();
}

int __system_close(int descriptor) {
    JAVA_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if (__jvm_release_locks) __jvm_release_locks(file);
    descriptors[descriptor] = NULL;
    if (--file->descriptor_count) return 0;
    java_release(file->path);
    java_release(file->read_ahead);
    /* Standard error stays open for Java, which may have a stack trace to print. */
    int stream_result = file == files + ERROR_STREAM ? 0 : close_handle(file->stream);
    int channel_result = close_handle(file->channel);
    return close_handle(file->appender) ?: channel_result ?: stream_result;
}

int __system_duplicate(int descriptor, int number, int is_exact) {
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if ((unsigned)number >= MOST_DESCRIPTORS) return is_exact ? -EBADF : -EINVAL;
    if (is_exact && number == descriptor) return number;
    if (is_exact) __system_close(number);
    else if ((number = __jvm_free_descriptor(number)) < 0) return number;
    file->descriptor_count++;
    descriptors[number] = file;
    return number;
}

/* Whether a standard stream appends of itself, as after the shell's `>>`. */
static int host_appends(const struct open_file *file) {
    char name[] = "/proc/self/fdinfo/0";
    if (!file->stream) return 0;
    name[sizeof name - 2] += __jvm_stream_number(file);
    int flags = __jvm_host_number(name, "\nflags:", 8);
    return flags >= 0 && flags & O_APPEND;
}

int __system_open_flags(int descriptor) {
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    return (file->flags & (O_ACCMODE | O_APPEND)) | (host_appends(file) ? O_APPEND : 0);
}

int __system_set_appending(int descriptor, int appends) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if (host_appends(file)) return appends ? 0 : -ENOTSUP;
    int result = __jvm_reopen(file, appends);
    if (result == 0) file->flags = appends ? file->flags | O_APPEND : file->flags & ~O_APPEND;
    return result;
}

/*
 * Java tells only whether standard input and output are both terminals, so that answer is used only as a last resort.
 */
int __system_is_terminal(int descriptor) {
    JAVA_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    char link[] = "/proc/self/fd/0";
    link[sizeof link - 2] += __jvm_stream_number(file);
    java_object device = File_new(file->stream ? java_new_string(link) : Object_toString(file->path));
    if (!File_exists(device)) return file->stream && System_console();
    java_object name = File_getCanonicalPath(device);
    return name && (String_startsWith(name, "/dev/pts/") || String_startsWith(name, "/dev/tty"));
}
