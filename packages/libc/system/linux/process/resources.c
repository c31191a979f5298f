/* What the process has used, what it may use, and what the machine has. */
#define _GNU_SOURCE
#include "../../../source/posix/machine.h"
#include "../call.h"
#include <limits.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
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

int prctl(int option, ...) {
    long arguments[4];
    va_list rest;
    va_start(rest, option);
    for (int index = 0; index < 4; index++) arguments[index] = va_arg(rest, long);
    va_end(rest);
    return POSIX(prctl, option, arguments[0], arguments[1], arguments[2], arguments[3]);
}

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

int sysinfo(struct sysinfo *machine) { return POSIX(sysinfo, machine); }
int get_nprocs(void) { return __machine_setting(_SC_NPROCESSORS_ONLN); }
int get_nprocs_conf(void) { return __machine_setting(_SC_NPROCESSORS_CONF); }
long get_phys_pages(void) { return __machine_setting(_SC_PHYS_PAGES); }
long get_avphys_pages(void) { return __machine_setting(_SC_AVPHYS_PAGES); }
int sethostname(const char *name, size_t size) { return POSIX(sethostname, name, size); }

int getdomainname(char *name, size_t size) {
    struct utsname names;
    return uname(&names) < 0 ? -1 : (strncpy(name, names.domainname, size), 0);
}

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
    case _SC_TIMERS:
    case _SC_SEMAPHORES:
    case _SC_REALTIME_SIGNALS:
    case _SC_FSYNC:
    case _SC_MAPPED_FILES:
    case _SC_MEMLOCK:
    case _SC_MEMORY_PROTECTION:
    case _SC_SHARED_MEMORY_OBJECTS:
    case _SC_THREAD_SAFE_FUNCTIONS:
    case _SC_THREAD_ATTR_STACKSIZE:
    case _SC_THREAD_PROCESS_SHARED:
    case _SC_BARRIERS:
    case _SC_CLOCK_SELECTION:
    case _SC_CPUTIME:
    case _SC_THREAD_CPUTIME:
    case _SC_READER_WRITER_LOCKS:
    case _SC_SPIN_LOCKS:
    case _SC_SPAWN:
    case _SC_TIMEOUTS:
    case _SC_2_VERSION:
    case _SC_THREADS: return _POSIX_VERSION;
    case _SC_THREAD_KEYS_MAX: return PTHREAD_KEYS_MAX;
    case _SC_THREAD_STACK_MIN: return PTHREAD_STACK_MIN;
    case _SC_THREAD_THREADS_MAX: return -1;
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
        return (name == _SC_PHYS_PAGES ? machine.totalram : machine.freeram) * 1ULL * machine.mem_unit / getpagesize();
    default: return fail_with(EINVAL);
    }
}
