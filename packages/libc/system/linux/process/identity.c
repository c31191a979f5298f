/* The process's numbers, users, groups and sessions. */
#define _GNU_SOURCE
#include "../call.h"
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <unistd.h>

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
int setuid(uid_t user) { return POSIX(setuid, user); }
int seteuid(uid_t user) { return POSIX(setresuid, -1, user, -1); }
int setreuid(uid_t real, uid_t effective) { return POSIX(setreuid, real, effective); }
int setresuid(uid_t real, uid_t effective, uid_t saved) { return POSIX(setresuid, real, effective, saved); }

gid_t getgid(void) { return LINUX(getgid); }
gid_t getegid(void) { return LINUX(getegid); }
int setgid(gid_t group) { return POSIX(setgid, group); }
int setegid(gid_t group) { return POSIX(setresgid, -1, group, -1); }
int setregid(gid_t real, gid_t effective) { return POSIX(setregid, real, effective); }
int setresgid(gid_t real, gid_t effective, gid_t saved) { return POSIX(setresgid, real, effective, saved); }
int getgroups(int capacity, gid_t groups[]) { return POSIX(getgroups, capacity, groups); }
int setgroups(size_t count, const gid_t *groups) { return POSIX(setgroups, count, groups); }

int initgroups(const char *user, gid_t group) {
    int count = 0;
    getgrouplist(user, group, NULL, &count);
    gid_t *groups = calloc(count, sizeof *groups);
    int result = groups && getgrouplist(user, group, groups, &count) >= 0 ? setgroups(count, groups) : -1;
    free(groups);
    return result;
}

int daemon(int keeps_directory, int keeps_streams) {
    pid_t child = fork();
    if (child > 0) _exit(0);
    if (child < 0 || setsid() < 0 || (!keeps_directory && chdir("/") < 0)) return -1;
    if (keeps_streams) return 0;
    int null = open("/dev/null", O_RDWR);
    if (null < 0) return -1;
    for (int standard = 0; standard <= STDERR_FILENO; standard++) dup2(null, standard);
    return null > STDERR_FILENO ? close(null) : 0;
}
