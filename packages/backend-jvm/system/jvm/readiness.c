/*
 * Whether a read would wait. Java cannot poll a pipe or a terminal: `available` gives 0 both when the input is empty
 * and when it has ended. So a thread tries to read one byte ahead, and the next `read` takes its result.
 */
#include "layer.h"

/* How long a new thread gets to find that the input has ended. */
enum { FIRST_WAIT_NANOSECONDS = 20000000 };

/* `new FutureTask<>(input::read)`, running. */
static java_object start_reading(java_object input) {
    java_object owner = Class_forName("java.io.InputStream"), callable = Class_forName("java.util.concurrent.Callable");
    java_object read = Lookup_findVirtual(publicLookup(), owner, "read", MethodType_from("()I", 0));
    java_object task = FutureTask_new(asInterfaceInstance(callable, MethodHandle_bindTo(read, input)));
    java_object thread = Thread_new(task);
    Thread_setDaemon(thread, 1);
    Thread_start(thread);
    return task;
}

int __system_can_read(int descriptor) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    long long patience = 0;
    if (!file->read_ahead) {
        if (!may_read(file) || (file->stream && InputStream_available(file->stream) > 0)) return 1;
        if (__system_seek(descriptor, 0, SEEK_CUR) >= 0 && !__system_is_terminal(descriptor)) return 1;
        file->read_ahead = java_keep(start_reading(file->stream ?: Channels_newInputStream(file->channel)));
        patience = FIRST_WAIT_NANOSECONDS;
    }
    Future_get_within(file->read_ahead, patience, TimeUnit_NANOSECONDS());
    return !is_timeout(java_exception());
}

int __jvm_finish_read_ahead(struct open_file *file, char *buffer, int count) {
    java_object result = Future_get(file->read_ahead);
    if (is_interruption(java_exception())) return Thread_interrupt(Thread_currentThread()), -EINTR;
    java_release(file->read_ahead);
    file->read_ahead = 0;
    if (!result) return __jvm_transfer_failure();
    int byte = Number_longValue(result);
    if (byte < 0) return 0;
    *buffer = byte;
    int has_more = count > 1 && file->stream && InputStream_available(file->stream) > 0;
    int more = has_more ? InputStream_read(file->stream, memory(), memory_index(buffer + 1), count - 1) : 0;
    return 1 + (more > 0 ? more : 0);
}
