/* Reading and writing open files. */
#include "layer.h"

enum { LARGEST_PIECE = 1 << 20 };

static int keeps_position(const struct open_file *file) { return !file->stream && S_ISREG(file->status.mode); }

/* A ByteBuffer that is part of C's memory, or 0 if the memory has no such part. */
static java_object view_of(const void *buffer, int count) {
    return ByteBuffer_wrap(memory(), memory_index(buffer), count);
}

/* Java copies a transfer through a native buffer of the same size, and keeps that. So a large one goes in pieces. */
static int transfer_in_pieces(struct open_file *file, const char *buffer, int count, int writes) {
    int done = 0;
    while (done < count) {
        JAVA_SCOPE;
        int wanted = count - done < LARGEST_PIECE ? count - done : LARGEST_PIECE;
        java_object view = view_of(buffer + done, wanted);
        int moved = writes ? FileChannel_write_at(file->channel, view, file->position)
                           : FileChannel_read_at(file->channel, view, file->position);
        if (java_exception()) return done ?: __jvm_transfer_failure();
        if (moved < 0) break;
        file->position += moved;
        done += moved;
        if (moved < wanted) break;
    }
    return done;
}

int __system_read(int descriptor, void *buffer, int count) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file || !may_read(file)) return -EBADF;
    if (count == 0) return 0;
    java_object view = view_of(buffer, count);
    if (!view) return -EFAULT;
    if (file->read_ahead) return __jvm_finish_read_ahead(file, buffer, count);
    if (keeps_position(file)) return transfer_in_pieces(file, buffer, count, 0);
    if (file->stream) count = InputStream_read(file->stream, memory(), memory_index(buffer), count);
    else count = FileChannel_read(file->channel, view);
    return __jvm_transfer_failure() ?: count < 0 ? 0 : count;
}

/* The appender has a position of its own, so the file's is moved to the end afterwards. */
static int append(struct open_file *file, java_object view) {
    int count = FileChannel_write(file->appender, view);
    int failure = __jvm_transfer_failure();
    if (failure) return failure;
    file->position = FileChannel_size(file->appender);
    if (file->stream) FileChannel_set_position(__jvm_channel(file), file->position);
    return count;
}

/* The host may word its errors in another language. A failed write to what cannot seek then counts as EPIPE. */
static int write_failure(struct open_file *file) {
    int failure = __jvm_transfer_failure();
    if (failure != -EIO) return failure;
    FileChannel_position(__jvm_channel(file));
    return java_exception() ? -EPIPE : -EIO;
}

int __system_write(int descriptor, const void *buffer, int count) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file || !may_write(file)) return -EBADF;
    if (count == 0) return 0;
    java_object view = view_of(buffer, count);
    if (!view) return -EFAULT;
    if (file->appender && file->flags & O_APPEND && S_ISREG(file->status.mode)) return append(file, view);
    if (keeps_position(file)) return transfer_in_pieces(file, buffer, count, 1);
    if (file->stream) OutputStream_write(file->stream, memory(), memory_index(buffer), count);
    else count = FileChannel_write(file->channel ?: file->appender, view);
    return java_exception() ? write_failure(file) : count;
}

long long __system_seek(int descriptor, long long offset, int origin) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if ((unsigned)origin > SEEK_END) return -EINVAL;
    if (file->read_ahead) return -ESPIPE;
    java_object channel = __jvm_channel(file);
    long long position = keeps_position(file) ? file->position : FileChannel_position(channel);
    if (!keeps_position(file) && java_exception()) return -ESPIPE;
    if (origin == SEEK_CUR && offset == 0) return position;
    long long base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position : FileChannel_size(channel);
    if (origin == SEEK_END && java_exception()) return __jvm_transfer_failure();
    if (__builtin_add_overflow(base, offset, &position) || position < 0) return -EINVAL;
    if (keeps_position(file)) return file->position = position;
    FileChannel_set_position(channel, position);
    return __jvm_transfer_failure() ?: position;
}

/* A channel can only shrink its file, so a file grows by a zero at its new end. */
static int grow(struct open_file *file, long long size) {
    int result = __jvm_reopen(file, 0);
    if (result < 0) return result;
    FileChannel_write_at(__jvm_channel(file), view_of("", 1), size - 1);
    return __jvm_failure();
}

int __system_resize(int descriptor, long long size) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if (file->stream) __jvm_locate(file);
    if (size < 0 || !may_write(file) || !S_ISREG(file->status.mode)) return -EINVAL;
    java_object channel = __jvm_channel(file);
    long long present = or_failure(FileChannel_size(channel));
    if (present < 0) return present;
    if (size > present) return grow(file, size);
    /* Truncating also moves a position that lies beyond the new end. */
    long long position = FileChannel_position(channel);
    FileChannel_truncate(channel, size);
    int failure = __jvm_failure();
    if (file->stream) FileChannel_set_position(channel, position);
    return failure;
}

int __system_synchronize(int descriptor) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    FileChannel_force(__jvm_channel(file), 1);
    return __jvm_transfer_failure();
}
