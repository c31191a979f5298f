/* The process, on a machine where it can start no other. */
#define _GNU_SOURCE
#include "../../../source/posix/machine.h"
#include "../imported.h"
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

/* These calls cannot fail, so a system without such numbers gets those of an ordinary user's process. */
static int identity(int which) {
    static const short usual[] = {[SYSTEM_PROCESS] = 2, [SYSTEM_PARENT_PROCESS] = 1, [SYSTEM_USER] = 1000, [SYSTEM_GROUP] = 1000};
    int number = __system_identity(which);
    return number < 0 ? usual[which] : number;
}

pid_t getpid(void) { return identity(SYSTEM_PROCESS); }
pid_t getppid(void) { return identity(SYSTEM_PARENT_PROCESS); }
uid_t getuid(void) { return identity(SYSTEM_USER); }
uid_t geteuid(void) { return identity(SYSTEM_USER); }
gid_t getgid(void) { return identity(SYSTEM_GROUP); }
gid_t getegid(void) { return identity(SYSTEM_GROUP); }
char *secure_getenv(const char *name) { return getenv(name); }

pid_t fork(void) { return fail_with(ENOSYS); }
pid_t vfork(void) { return fail_with(ENOSYS); }
pid_t wait(int *status) { return fail_with(ECHILD); }
pid_t waitpid(pid_t child, int *status, int options) { return fail_with(ECHILD); }
int execve(const char *path, char *const arguments[], char *const environment[]) { return fail_with(ENOSYS); }
int execv(const char *path, char *const arguments[]) { return fail_with(ENOSYS); }
int execvp(const char *name, char *const arguments[]) { return fail_with(ENOSYS); }
int execvpe(const char *name, char *const arguments[], char *const environment[]) { return fail_with(ENOSYS); }
int execl(const char *path, const char *first, ...) { return fail_with(ENOSYS); }
int execle(const char *path, const char *first, ...) { return fail_with(ENOSYS); }
int execlp(const char *name, const char *first, ...) { return fail_with(ENOSYS); }
int system(const char *command) { return command ? fail_with(ENOSYS) : 0; }
FILE *popen(const char *command, const char *mode) { return fail_with(ENOSYS), NULL; }
int pclose(FILE *stream) { return fail_with(ECHILD); }

/* There is no other thread to yield to. */
int sched_yield(void) { return 0; }

int getrusage(int whose, struct rusage *usage) {
    if (whose != RUSAGE_SELF && whose != RUSAGE_CHILDREN) return fail_with(EINVAL);
    long long microseconds = whose == RUSAGE_SELF ? __system_clock(SYSTEM_CLOCK_PROCESSOR) / 1000 : 0;
    *usage = (struct rusage){.ru_utime = {microseconds / 1000000, microseconds % 1000000}};
    return 0;
}

clock_t times(struct tms *usage) {
    enum { NANOSECONDS_A_TICK = 10000000 };
    if (usage) *usage = (struct tms){.tms_utime = __system_clock(SYSTEM_CLOCK_PROCESSOR) / NANOSECONDS_A_TICK};
    return __system_clock(SYSTEM_CLOCK_MONOTONIC) / NANOSECONDS_A_TICK;
}

/* The machine */

int uname(struct utsname *names) { return *names = (struct utsname){"Callframe", "localhost", "1", "1", "virtual"}, 0; }
int getloadavg(double loads[], int count) { return fail_with(ENOSYS); }

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
    return checked(__system_random(buffer, transfer_size(size))) < 0 ? -1 : transfer_size(size);
}

long __machine_setting(int name) {
    if (name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN) return 1;
    return name == _SC_OPEN_MAX ? 1024 : fail_with(EINVAL);
}
