/* How the kernel schedules processes and threads, and what it calls them. */
#define _GNU_SOURCE
#include "../../../source/thread/thread.h"
#include "../call.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

int sched_get_priority_min(int policy) { return POSIX(sched_get_priority_min, policy); }
int sched_get_priority_max(int policy) { return POSIX(sched_get_priority_max, policy); }
int sched_getparam(pid_t process, struct sched_param *value) { return POSIX(sched_getparam, process, value); }
int sched_setparam(pid_t process, const struct sched_param *value) { return POSIX(sched_setparam, process, value); }
int sched_getscheduler(pid_t process) { return POSIX(sched_getscheduler, process); }
int sched_setscheduler(pid_t process, int policy, const struct sched_param *value) { return POSIX(sched_setscheduler, process, policy, value); }
int sched_rr_get_interval(pid_t process, struct timespec *slice) { return POSIX(sched_rr_get_interval, process, slice); }

int sched_getcpu(void) {
    unsigned processor;
    return POSIX(getcpu, &processor) < 0 ? -1 : processor;
}

/* To the kernel, 0 would mean the caller. So a thread that has ended gets a number that no thread has. */
static int id_of(pthread_t handle) {
    int id = load(&((struct thread *)handle)->id);
    return id ? id : INT_MAX >> 3;
}

int pthread_setschedparam(pthread_t thread, int policy, const struct sched_param *value) {
    return -LINUX(sched_setscheduler, id_of(thread), policy, value);
}

int pthread_getschedparam(pthread_t thread, int *policy, struct sched_param *value) {
    *policy = LINUX(sched_getscheduler, id_of(thread));
    return *policy < 0 ? -*policy : -LINUX(sched_getparam, id_of(thread), value);
}

int pthread_setschedprio(pthread_t thread, int priority) { return -LINUX(sched_setparam, id_of(thread), &priority); }
int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *set) { return sched_getaffinity(id_of(thread), size, set) ? errno : 0; }
int pthread_setaffinity_np(pthread_t thread, size_t size, const cpu_set_t *set) { return -LINUX(sched_setaffinity, id_of(thread), size, set); }

/* The number of a processor clock has the complement of its owner's number above three bits for its kind. */
enum { PROCESS_CLOCK = 2, THREAD_CLOCK = 6 };

int pthread_getcpuclockid(pthread_t thread, clockid_t *clock) { return *clock = ~(unsigned)id_of(thread) << 3 | THREAD_CLOCK, 0; }

int clock_getcpuclockid(pid_t process, clockid_t *clock) {
    *clock = ~(unsigned)process << 3 | PROCESS_CLOCK;
    return LINUX(clock_getres, *clock, NULL) < 0 ? ESRCH : 0;
}

/* Names */

enum { NAME_SIZE = 16 };

static int open_name(pthread_t thread, int flags) {
    char path[sizeof "/proc/self/task/2147483647/comm"];
    snprintf(path, sizeof path, "/proc/self/task/%d/comm", id_of(thread));
    return __open_file(path, flags | O_CLOEXEC, 0);
}

int pthread_setname_np(pthread_t thread, const char *name) {
    if (strlen(name) >= NAME_SIZE) return ERANGE;
    int file = open_name(thread, O_WRONLY), result = file < 0 ? file : __system_write(file, name, strlen(name));
    if (file >= 0) __system_close(file);
    return result < 0 ? -result : 0;
}

int pthread_getname_np(pthread_t thread, char *name, size_t size) {
    if (size < NAME_SIZE) return ERANGE;
    int file = open_name(thread, O_RDONLY), length = file < 0 ? file : __system_read(file, name, NAME_SIZE);
    if (file >= 0) __system_close(file);
    /* The file ends with a newline. */
    return length > 0 ? name[length - 1] = 0 : length ? -length : EIO;
}
