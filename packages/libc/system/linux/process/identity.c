/* The process's numbers, users, groups and sessions. */
#define _GNU_SOURCE
#include "../call.h"
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <unistd.h>

/* This is linked only with the functions for threads. */
__attribute__((weak)) int __has_other_threads(void);

/* The kernel would change only the calling thread's user or groups, and leave the others with their privileges. */
#define FOR_PROCESS(...) (__is_threaded && __has_other_threads() ? fail_with(ENOTSUP) : POSIX(__VA_ARGS__))

pid_t getpid(void) { return LINUX(getpid); }
pid_t getppid(void) { return LINUX(getppid); }
pid_t gettid(void) { return LINUX(gettid); }

pid_t getpgid(pid_t process) { return POSIX(getpgid, process); }
pid_t getpgrp(void) { return LINUX(getpgid, 0); }
int setpgid(pid_t process, pid_t group) { return POSIX(setpgid, process, group); }
int setpgrp(void) { return POSIX(setpgid, 0, 0); }
pid_t getsid(pid_t process) { return POSIX(getsid, process); }
pid_t setsid(void) { return POSIX(setsid); }

uid_t getuid(void) { return LINUX(getuid); }
uid_t geteuid(void) { return LINUX(geteuid); }
int setuid(uid_t user) { return FOR_PROCESS(setuid, user); }
int seteuid(uid_t user) { return FOR_PROCESS(setresuid, -1, user, -1); }
int setreuid(uid_t real, uid_t effective) { return FOR_PROCESS(setreuid, real, effective); }
int setresuid(uid_t real, uid_t effective, uid_t saved) { return FOR_PROCESS(setresuid, real, effective, saved); }
int getresuid(uid_t *real, uid_t *effective, uid_t *saved) { return POSIX(getresuid, real, effective, saved); }

gid_t getgid(void) { return LINUX(getgid); }
gid_t getegid(void) { return LINUX(getegid); }
int setgid(gid_t group) { return FOR_PROCESS(setgid, group); }
int setegid(gid_t group) { return FOR_PROCESS(setresgid, -1, group, -1); }
int setregid(gid_t real, gid_t effective) { return FOR_PROCESS(setregid, real, effective); }
int setresgid(gid_t real, gid_t effective, gid_t saved) { return FOR_PROCESS(setresgid, real, effective, saved); }
int getresgid(gid_t *real, gid_t *effective, gid_t *saved) { return POSIX(getresgid, real, effective, saved); }
int getgroups(int capacity, gid_t groups[]) { return POSIX(getgroups, capacity, groups); }
int setgroups(size_t count, const gid_t *groups) { return FOR_PROCESS(setgroups, count, groups); }

int initgroups(const char *user, gid_t group) {
    int count = 0;
    getgrouplist(user, group, NULL, &count);
    gid_t *groups = calloc(count, sizeof *groups);
    int result = groups && getgrouplist(user, group, groups, &count) >= 0 ? setgroups(count, groups) : -1;
    free(groups);
    return result;
}

int daemon(int keeps_directory, int keeps_streams) {
    /* What can fail comes before the fork, so that the caller hears of it. */
    int null = keeps_streams ? 0 : open("/dev/null", O_RDWR);
    pid_t child = null < 0 || (!keeps_directory && chdir("/") < 0) ? -1 : fork();
    if (child > 0) _exit(0);
    for (int standard = 0; child == 0 && !keeps_streams && standard <= STDERR_FILENO; standard++) dup2(null, standard);
    if (null > STDERR_FILENO) __system_close(null);
    return child < 0 || setsid() < 0 ? -1 : 0;
}
