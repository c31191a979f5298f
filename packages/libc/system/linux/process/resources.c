/* What the process has used, what it may use, and what the machine has. */
#define _GNU_SOURCE
#include "../../../source/posix/machine.h"
#include "../call.h"
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

int getrusage(int whose, struct rusage *usage) { return POSIX(getrusage, whose, usage); }
clock_t times(struct tms *usage) { return LINUX(times, usage); }
int getrlimit(int resource, struct rlimit *limit) { return POSIX(prlimit64, 0, resource, NULL, limit); }
int setrlimit(int resource, const struct rlimit *limit) { return POSIX(prlimit64, 0, resource, limit, NULL); }
int uname(struct utsname *names) { return POSIX(uname, names); }
ssize_t getrandom(void *buffer, size_t size, unsigned flags) { return POSIX(getrandom, buffer, size, flags); }
char *secure_getenv(const char *name) { return getauxval(AT_SECURE) ? NULL : getenv(name); }

/* Scheduling */

/* The kernel gives 20 minus the nice value, so that no result looks like an error. */
int getpriority(int kind, id_t whose) {
    int result = POSIX(getpriority, kind, whose);
    return result < 0 ? -1 : 20 - result;
}

int setpriority(int kind, id_t whose, int niceness) { return POSIX(setpriority, kind, whose, niceness); }

int nice(int change) {
    enum { WHOLE_RANGE = 40 };
    change = change > WHOLE_RANGE ? WHOLE_RANGE : change < -WHOLE_RANGE ? -WHOLE_RANGE : change;
    int result = LINUX(setpriority, PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + change);
    return result < 0 ? fail_with(result == -EACCES ? EPERM : -result) : getpriority(PRIO_PROCESS, 0);
}

int sched_yield(void) { return POSIX(sched_yield); }

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *set) {
    int filled = POSIX(sched_getaffinity, process, size, set);
    if (filled < 0) return -1;
    memset((char *)set + filled, 0, size - filled);
    return 0;
}

int sched_setaffinity(pid_t process, size_t size, const cpu_set_t *set) {
    return POSIX(sched_setaffinity, process, size, set);
}

int __sched_cpucount(size_t size, const cpu_set_t *set) {
    int count = 0;
    while (size) count += __builtin_popcount(((const unsigned char *)set)[--size]);
    return count;
}

/* The machine */

struct sysinfo {
    long uptime;
    /* With 16 bits after the point. */
    unsigned long loads[3];
    unsigned long total_memory, free_memory, other_memory[4];
    unsigned short processes;
    unsigned long high_memory[2];
    unsigned memory_unit;
    char unused[8];
};

int getloadavg(double loads[], int count) {
    struct sysinfo machine;
    if (POSIX(sysinfo, &machine) < 0) return -1;
    if (count > 3) count = 3;
    for (int index = 0; index < count; index++) loads[index] = machine.loads[index] / 65536.0;
    return count;
}

/* -1 where there is no limit. */
static long limit_of(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) < 0 || limit.rlim_cur > LONG_MAX ? -1 : (long)limit.rlim_cur;
}

/* The kernel allows a quarter of the stack for arguments, within these bounds. */
static long argument_limit(void) {
    enum { LEAST = 128 << 10, MOST = 6 << 20 };
    unsigned long quarter = (unsigned long)limit_of(RLIMIT_STACK) / 4;
    return quarter < LEAST ? LEAST : quarter > MOST ? MOST : quarter;
}

long __machine_setting(int name) {
    cpu_set_t processors;
    struct sysinfo machine;
    switch (name) {
    case _SC_VERSION:
    case _SC_THREADS: return _POSIX_VERSION;
    case _SC_THREAD_KEYS_MAX: return PTHREAD_KEYS_MAX;
    case _SC_THREAD_STACK_MIN: return PTHREAD_STACK_MIN;
    case _SC_JOB_CONTROL:
    case _SC_SAVED_IDS: return 1;
    case _SC_PAGESIZE: return getauxval(AT_PAGESZ);
    case _SC_ARG_MAX: return argument_limit();
    case _SC_CHILD_MAX: return limit_of(RLIMIT_NPROC);
    case _SC_OPEN_MAX: return limit_of(RLIMIT_NOFILE);
    case _SC_NPROCESSORS_CONF:
    case _SC_NPROCESSORS_ONLN: return sched_getaffinity(0, sizeof processors, &processors) < 0 ? 1 : CPU_COUNT(&processors);
    case _SC_PHYS_PAGES:
    case _SC_AVPHYS_PAGES:
        if (POSIX(sysinfo, &machine) < 0) return -1;
        return (name == _SC_PHYS_PAGES ? machine.total_memory : machine.free_memory) * 1ULL * machine.memory_unit / getpagesize();
    default: return fail_with(EINVAL);
    }
}
