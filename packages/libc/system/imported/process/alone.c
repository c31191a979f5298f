/* The program is the machine's only process: it can start no other, and no signal comes from outside. */
#include "../../../source/process/result.h"
#include "../../../source/process/signal.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OWN_PROCESS = 2, OWN_USER = 1000 };

void __publish_signal_action(int number, const struct sigaction *action, struct sigaction *previous) {}
void __publish_signal_mask(int change, const sigset_t *set, sigset_t *previous) {}

pid_t getpid(void) { return OWN_PROCESS; }
pid_t getppid(void) { return 1; }
uid_t getuid(void) { return OWN_USER; }
uid_t geteuid(void) { return OWN_USER; }
gid_t getgid(void) { return OWN_USER; }
gid_t getegid(void) { return OWN_USER; }
int kill(pid_t process, int number) { return process == OWN_PROCESS || !process ? raise(number) : fail_with(ESRCH); }

pid_t fork(void) { return fail_with(ENOSYS); }
pid_t wait(int *status) { return fail_with(ECHILD); }
pid_t waitpid(pid_t child, int *status, int options) { return fail_with(ECHILD); }
int execve(const char *path, char *const arguments[], char *const environment[]) { return fail_with(ENOSYS); }
int execv(const char *path, char *const arguments[]) { return fail_with(ENOSYS); }
int execvp(const char *name, char *const arguments[]) { return fail_with(ENOSYS); }
int execl(const char *path, const char *first, ...) { return fail_with(ENOSYS); }
int execlp(const char *name, const char *first, ...) { return fail_with(ENOSYS); }
int system(const char *command) { return command ? fail_with(ENOSYS) : 0; }
FILE *popen(const char *command, const char *mode) { return fail_with(ENOSYS), NULL; }
int pclose(FILE *stream) { return fail_with(ECHILD); }

int getrusage(int whose, struct rusage *usage) {
    long long microseconds = whose == RUSAGE_SELF ? __system_clock(SYSTEM_CLOCK_PROCESSOR) / 1000 : 0;
    *usage = (struct rusage){.ru_utime = {microseconds / 1000000, microseconds % 1000000}};
    return 0;
}

clock_t times(struct tms *usage) {
    enum { NANOSECONDS_A_TICK = 10000000 };
    if (usage) *usage = (struct tms){.tms_utime = __system_clock(SYSTEM_CLOCK_PROCESSOR) / NANOSECONDS_A_TICK};
    return __system_clock(SYSTEM_CLOCK_MONOTONIC) / NANOSECONDS_A_TICK;
}
