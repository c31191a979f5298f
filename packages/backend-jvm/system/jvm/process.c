/* The process: its end, its heap, its clocks and who it is. */
#include "layer.h"

enum { ABORT_SIGNAL = 6, NANOSECONDS_PER_MILLISECOND = 1000000 };

void __system_exit(int status) { System_exit(status); }

/* A trap is an exception, so `abort` prints a stack trace, and leaves a library's caller running. */
void __system_kill(int signal) {
    if (signal == ABORT_SIGNAL) __builtin_trap();
    System_exit(128 + signal);
}

void *__system_extend_heap(size_t size) { return extend_memory(size); }

/* Processor time is the time since the start, as the JVM's own count would include its compiler's threads. */
long long __system_clock(int clock) {
    if (clock == SYSTEM_CLOCK_SINCE_1970) return System_currentTimeMillis() * NANOSECONDS_PER_MILLISECOND;
    return System_nanoTime() - start_time();
}

int __system_sleep(long long nanoseconds) {
    JAVA_SCOPE;
    Thread_sleep(nanoseconds / NANOSECONDS_PER_MILLISECOND + (nanoseconds % NANOSECONDS_PER_MILLISECOND != 0));
    if (!java_exception()) return 0;
    Thread_interrupt(Thread_currentThread());
    return -EINTR;
}

int __system_random(void *buffer, int count) {
    JAVA_SCOPE;
    static java_object source;
    if (!source) source = java_keep(SecureRandom_new());
    SecureRandom_nextBytes(source, buffer, count);
    return 0;
}

java_object __jvm_read_host_file(const char *name) {
    java_object stream = FileInputStream_open(name);
    if (!stream) return 0;
    java_object content = InputStream_readAllBytes(stream);
    Closeable_close(stream);
    return content;
}

int __jvm_host_number(const char *name, const char *label, int radix) {
    JAVA_SCOPE;
    char text[1024] = {0};
    java_object content = __jvm_read_host_file(name);
    if (content) java_get_bytes(content, text, sizeof text - 1);
    const char *digit = strstr(text, label);
    if (!digit) return -ENOSYS;
    int number = 0;
    for (digit += strlen(label) + 1; *digit >= '0' && *digit <= '9'; digit++) number = number * radix + *digit - '0';
    return number;
}

int __system_identity(int which) {
    JAVA_SCOPE;
    static const char *const labels[] = {
        [SYSTEM_PROCESS] = "\nPid:",
        [SYSTEM_PARENT_PROCESS] = "\nPPid:",
        [SYSTEM_USER] = "\nUid:",
        [SYSTEM_GROUP] = "\nGid:",
    };
    /* Each is stored plus one, so that 0 means not yet known. Only the parent can change. */
    static int known[sizeof labels / sizeof *labels];
    if (known[which] && which != SYSTEM_PARENT_PROCESS) return known[which] - 1;
    int number = __jvm_host_number("/proc/self/status", labels[which], 10);
    /* Java's own answer is on every host, but is slow to load. */
    if (number < 0 && which == SYSTEM_PROCESS) number = RuntimeMXBean_getPid(getRuntimeMXBean());
    known[which] = number + 1;
    return number;
}
