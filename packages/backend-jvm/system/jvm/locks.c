/*
 * Record locks.
 *
 * FileChannel.lock is the kernel's `fcntl`, so it keeps out native programs as well as other JARs. But Java also keeps
 * a table of its FileLock objects, and refuses a range that overlaps one of them. POSIX instead lets a process upgrade,
 * downgrade, merge and split its own locks, each in one step. Releasing and locking again would not do, as a waiting
 * process would get in between.
 *
 * So each FileLock is forgotten as soon as it is made: its range is changed, by reflection, to one byte that no file
 * can have, and it is released. That takes it out of Java's table and leaves the kernel's lock as it is. To unlock a
 * range that is held, it is locked again in the same way, which changes nothing, and that FileLock is released
 * properly. This needs a list of what is held.
 */
#include "layer.h"
#include <stdlib.h>

#define END_OF_ANY_FILE LLONG_MAX

/* The bytes from `start` up to `end`. */
struct range {
    long long start, end;
};

/* The ranges that are held of one file do not overlap. `file` stays open for as long as its lock lasts. */
static struct held_lock {
    struct range range;
    int kind;
    struct open_file *file;
    struct held_lock *next;
} *held_locks;

/* Forgetting */

static const char *const field_names[] = {"position", "size"};
static java_object fields[2], unsafe;
static long long field_offsets[2];

/*
 * Whether Java can be made to forget a lock, which takes reflection on FileLock. A JAR's manifest allows that under
 * `java -jar`. A library cannot set the manifest, and needs Unsafe.
 */
static int can_forget(void) {
    if (fields[1]) return 1;
    if (!is_posix_host()) return 0;
    for (int index = 0; index < 2; index++) {
        java_object field = Class_getDeclaredField(Class_forName(LOCK), field_names[index]);
        if (!field) return 0;
        if (!Field_trySetAccessible(field)) {
            java_object type = Class_forName("sun.misc.Unsafe");
            java_object holder = type ? Class_getDeclaredField(type, "theUnsafe") : 0;
            if (!holder || !Field_trySetAccessible(holder)) return 0;
            unsafe = unsafe ?: java_keep(Field_get(holder, 0));
            field_offsets[index] = Unsafe_objectFieldOffset(unsafe, field);
            if (java_exception()) return 0;
        }
        fields[index] = java_keep(field);
    }
    return 1;
}

static void forget(java_object lock) {
    const long long values[] = {END_OF_ANY_FILE, 1};
    for (int index = 0; index < 2; index++) {
        if (unsafe) Unsafe_putLong(unsafe, lock, field_offsets[index], values[index]);
        else Field_setLong(fields[index], lock, values[index]);
    }
    FileLock_release(lock);
}

/* The kernel's locks */

static java_object acquire(struct open_file *file, int kind, struct range range, int waits) {
    java_object channel = __jvm_channel(file);
    long long size = range.end - range.start;
    java_object lock = waits ? FileChannel_lock(channel, range.start, size, kind == F_RDLCK)
                             : FileChannel_tryLock(channel, range.start, size, kind == F_RDLCK);
    int failure = __jvm_failure();
    return failure == -EIO ? -ENOLCK : failure ?: lock ?: -EAGAIN;
}

static int lock_range(struct open_file *file, int kind, struct range range, int waits) {
    java_object lock = acquire(file, kind, range, waits);
    if (lock < 0) return lock;
    forget(lock);
    return 0;
}

/* Succeeds if the range could be locked, and leaves it unlocked. */
static int lock_and_release(struct open_file *file, int kind, struct range range) {
    java_object lock = acquire(file, kind, range, 0);
    if (lock < 0) return lock;
    FileLock_release(lock);
    return __jvm_failure();
}

/* The list */

static struct range intersection(struct range first, struct range second) {
    if (first.start < second.start) first.start = second.start;
    if (first.end > second.end) first.end = second.end;
    return first;
}

static int overlap(struct range first, struct range second) {
    return first.start < second.end && second.start < first.end;
}

static int covers_part(const struct held_lock *held, const struct open_file *file, struct range range) {
    return is_same_file(&held->file->status, &file->status) && overlap(held->range, range);
}

int __jvm_is_locked(const struct __system_status *status) {
    const struct held_lock *held = held_locks;
    while (held && !is_same_file(&held->file->status, status)) held = held->next;
    return held != NULL;
}

/* Takes a range out of the list, and if asked out of the kernel. Splitting a lock in two uses up `*spare`. */
static void remove_range(struct open_file *file, struct range range, int unlocks, struct held_lock **spare) {
    for (struct held_lock **link = &held_locks, *held; (held = *link);) {
        if (covers_part(held, file, range)) {
            JAVA_SCOPE;
            if (unlocks) lock_and_release(held->file, held->kind, intersection(held->range, range));
            int keeps_start = held->range.start < range.start, keeps_end = held->range.end > range.end;
            if (!keeps_start && !keeps_end) {
                *link = held->next;
                free(held);
                continue;
            }
            if (keeps_start && keeps_end) {
                **spare = *held;
                (*spare)->range.start = range.end;
                held->next = *spare;
                *spare = NULL;
            }
            if (keeps_start) held->range.end = range.start;
            else held->range.start = range.end;
        }
        link = &held->next;
    }
}

static void release_all(struct open_file *file) {
    CHANNEL_SCOPE;
    remove_range(file, (struct range){0, END_OF_ANY_FILE}, 1, NULL);
}

static int may_lock(const struct open_file *file, int kind) {
    return kind == F_RDLCK ? may_read(file) : may_write(file);
}

static int set_lock(struct open_file *file, int kind, struct range range, int waits) {
    if (kind != F_UNLCK && !may_lock(file, kind)) return -EBADF;
    struct held_lock *added = malloc(sizeof *added), *spare = malloc(sizeof *spare);
    int result = !added || !spare ? -ENOLCK : kind == F_UNLCK ? 0 : lock_range(file, kind, range, waits);
    if (result == 0) remove_range(file, range, kind == F_UNLCK, &spare);
    if (result == 0 && kind != F_UNLCK) {
        *added = (struct held_lock){range, kind, file, held_locks};
        held_locks = added;
        __jvm_release_locks = release_all;
    } else {
        free(added);
    }
    free(spare);
    return result;
}

/* Finding another process's lock. Java has no F_GETLK. */

static void report(struct __system_lock *lock, int kind, struct range range) {
    *lock = (struct __system_lock){kind, range.start, range.end == END_OF_ANY_FILE ? 0 : range.end - range.start};
}

/* Reads a line of Linux's /proc/locks, such as "1: POSIX  ADVISORY  WRITE 712 08:01:5310 128 EOF", in place. */
static int is_in_the_way(char *line, const struct open_file *file, struct range wanted, struct __system_lock *lock) {
    enum { NUMBER, TYPE, MODE, KIND, PROCESS, MAJOR, MINOR, INODE, FIRST, LAST, WORD_COUNT };
    char *words[WORD_COUNT], *rest;
    for (int index = 0; index < WORD_COUNT; index++) {
        if (!(words[index] = strtok_r(index ? NULL : line, " :", &rest))) return 0;
    }
    if (strcmp(words[TYPE], "POSIX") != 0 && strcmp(words[TYPE], "OFDLCK") != 0) return 0;
    long long major = strtoll(words[MAJOR], NULL, 16), minor = strtoll(words[MINOR], NULL, 16);
    struct __system_status locked = {
        .inode = strtoull(words[INODE], NULL, 10),
        .device = (minor & 255) | major << 8 | (minor & -256) << 12,
    };
    struct range range = {atoll(words[FIRST]), *words[LAST] == 'E' ? END_OF_ANY_FILE : atoll(words[LAST]) + 1};
    int kind = *words[KIND] == 'R' ? F_RDLCK : F_WRLCK;
    if (!is_same_file(&locked, &file->status) || !overlap(range, wanted)) return 0;
    if (atoi(words[PROCESS]) == __system_identity(SYSTEM_PROCESS)) return 0;
    if (kind == F_RDLCK && lock->kind == F_RDLCK) return 0;
    report(lock, kind, range);
    return 1;
}

/* Returns 1 if the host lists a lock that is in the way, and 0 if it lists none. */
static int find_listed(const struct open_file *file, struct range range, struct __system_lock *lock) {
    java_object content = __jvm_read_host_file("/proc/locks");
    int size = content ? java_get_bytes(content, NULL, 0) : 0, is_found = 0;
    char *text = content ? calloc(size + 1, 1) : NULL, *rest;
    if (!text) return -ENOLCK;
    java_get_bytes(content, text, size);
    for (char *line = strtok_r(text, "\n", &rest); line && !is_found; line = strtok_r(NULL, "\n", &rest)) {
        is_found = is_in_the_way(line, file, range, lock);
    }
    free(text);
    return is_found;
}

/*
 * Locks a range and puts it back as it was, or gives -EAGAIN and reports what is in the way. The program's own locks in
 * the range are among those from `held` on, and divide it into parts that are probed separately.
 */
static int probe(struct open_file *file, struct range range, const struct held_lock *held, struct __system_lock *lock) {
    if (range.start >= range.end) return 0;
    while (held && !covers_part(held, file, range)) held = held->next;
    if (!held) {
        int result = lock_and_release(file, lock->kind, range);
        if (result != -EAGAIN) return result;
        int is_shared = may_read(file) && lock_and_release(file, F_RDLCK, range) == 0;
        report(lock, is_shared ? F_RDLCK : F_WRLCK, range);
        return result;
    }
    struct range shared = intersection(held->range, range);
    if (held->kind == F_RDLCK && lock->kind == F_WRLCK) {
        int result = lock_range(file, F_WRLCK, shared, 0) ?: lock_range(held->file, F_RDLCK, shared, 0);
        if (result == -EAGAIN) report(lock, F_RDLCK, shared);
        if (result < 0) return result;
    }
    return probe(file, (struct range){range.start, shared.start}, held->next, lock)
               ?: probe(file, (struct range){shared.end, range.end}, held->next, lock);
}

/* The host's list gives a lock's exact range, but only a probe finds those of other containers and machines. */
static int test_lock(struct open_file *file, struct range range, struct __system_lock *lock) {
    int result = find_listed(file, range, lock);
    if (result <= 0 && may_lock(file, lock->kind)) result = probe(file, range, held_locks, lock);
    if (result == 0) lock->kind = F_UNLCK;
    return result == 1 || result == -EAGAIN ? 0 : result;
}

int __system_lock(int descriptor, int action, struct __system_lock *lock) {
    CHANNEL_SCOPE;
    struct open_file *file = __jvm_file(descriptor);
    if (!file) return -EBADF;
    if (!can_forget()) return -ENOLCK;
    if (file->stream) __jvm_locate(file);
    struct range range = {lock->start};
    if (lock->length == 0 || __builtin_add_overflow(lock->start, lock->length, &range.end)) range.end = END_OF_ANY_FILE;
    if (range.start == range.end) return -EOVERFLOW;
    if (action == SYSTEM_LOCK_TEST) return test_lock(file, range, lock);
    return set_lock(file, lock->kind, range, action == SYSTEM_LOCK_WAIT);
}

/* Java has no `flock`. A record lock in its place would not keep out a native program's, and any `close` would end it. */
int __system_lock_file(int descriptor, int kind, int waits) {
    return !__jvm_file(descriptor) ? -EBADF : kind == F_UNLCK ? 0 : -ENOLCK;
}
