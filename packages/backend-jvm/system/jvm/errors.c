/*
 * Java gives a few errors an exception class of their own. For the rest, the message ends with the host's `strerror`.
 * What is not recognised is EIO. Recognising an error may replace `java_exception()`.
 */
#include "layer.h"

struct sign {
    const char *text;
    int error;
};

#define IN_NIO(name) "java.nio.file." name "Exception"

static const struct sign classes[] = {
    {IN_NIO("NoSuchFile"), ENOENT},
    {IN_NIO("AccessDenied"), EACCES},
    {IN_NIO("FileAlreadyExists"), EEXIST},
    {IN_NIO("DirectoryNotEmpty"), ENOTEMPTY},
    {IN_NIO("NotDirectory"), ENOTDIR},
    {IN_NIO("NotLink"), EINVAL},
    {IN_NIO("FileSystemLoop"), ELOOP},
    {IN_NIO("AtomicMoveNotSupported"), EXDEV},
    {IN_NIO("InvalidPath"), EILSEQ},
    {"java.lang.UnsupportedOperationException", ENOTSUP},
    {"java.lang.IllegalArgumentException", EINVAL},
    {0},
};

static const struct sign name_messages[] = {
    {"Not a directory", ENOTDIR},
    {"attributes of symbolic link", ELOOP},
    {"levels of symbolic links", ELOOP},
    {"(NOFOLLOW_LINKS specified)", ELOOP},
    {"Directory not empty", ENOTEMPTY},
    {"Operation not permitted", EPERM},
    {"Read-only file system", EROFS},
    {"File name too long", ENAMETOOLONG},
    {"Too many open files", EMFILE},
    {"Too many links", EMLINK},
    {"cross-device link", EXDEV},
    {"resource busy", EBUSY},
    {"Text file busy", ETXTBSY},
    {"No such device or address", ENXIO},
    {"Operation not supported", ENOTSUP},
    {"Illegal seek", ESPIPE},
    {"deadlock avoided", EDEADLK},
    {"No locks available", ENOLCK},
    {"multibyte or wide character", EILSEQ},
    {0},
};

static const struct sign transfer_messages[] = {
    {"Broken pipe", EPIPE},
    {"left on device", ENOSPC},
    {"quota exceeded", EDQUOT},
    {"File too large", EFBIG},
    {"Bad file descriptor", EBADF},
    {"Is a directory", EISDIR},
    {"Invalid argument", EINVAL},
    {"temporarily unavailable", EAGAIN},
    {0},
};

/* Finds the error whose text the exception's starts with, or else ends with. */
static int recognize(java_object exception, const struct sign *sign, int is_at_start) {
    java_object text = Object_toString(exception);
    for (; sign->text; sign++) {
        if (is_at_start ? String_startsWith(text, sign->text) : String_endsWith(text, sign->text)) return -sign->error;
    }
    return 0;
}

/* Whether the latest `try` import failed for the same reason, which is what follows the last colon. */
static int has_same_reason(java_object exception) {
    char text[2 * NAME_MAX];
    if (!java_exception()) return 0;
    java_get_string(Object_toString(java_exception()), text, sizeof text);
    const char *reason = strrchr(text, ':');
    return reason && String_endsWith(Object_toString(exception), reason);
}

static java_object try_opening(const char *name, java_object option) {
    java_object options = HashSet_new();
    Set_add(options, option);
    return FileChannel_open(Paths_get(name, String_array(0)), options, FileAttribute_array(0));
}

/*
 * The host may word its errors in another language. The commonest errors are then recognised by causing each on purpose
 * and comparing the messages.
 */
static int recognize_translation(java_object exception) {
    try_opening("/dev/null/none", OpenOption_READ());
    if (has_same_reason(exception)) return -ENOTDIR;
    try_opening("/", OpenOption_WRITE());
    if (has_same_reason(exception)) return -EISDIR;
    char too_long[NAME_MAX + 2] = {0};
    try_opening(memset(too_long, 'x', NAME_MAX + 1), OpenOption_READ());
    if (has_same_reason(exception)) return -ENAMETOOLONG;
    java_object full = try_opening("/dev/full", OpenOption_WRITE());
    if (!full) return -EIO;
    FileChannel_write(full, ByteBuffer_wrap(memory(), 0, 1));
    int is_full = has_same_reason(exception);
    Closeable_close(full);
    return is_full ? -ENOSPC : -EIO;
}

int __jvm_transfer_failure(void) {
    java_object exception = java_exception();
    return exception ? recognize(exception, transfer_messages, 0) ?: recognize_translation(exception) : 0;
}

int __jvm_failure(void) {
    java_object exception = java_exception();
    if (!exception) return 0;
    int known = recognize(exception, classes, 1) ?: recognize(exception, name_messages, 0);
    return known ?: recognize(exception, transfer_messages, 0) ?: recognize_translation(exception);
}
