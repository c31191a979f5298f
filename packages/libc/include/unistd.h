#ifndef _UNISTD_H
#define _UNISTD_H

#include <features.h>
#include <sys/types.h>

typedef __INTPTR_TYPE__ intptr_t;

#undef NULL
#define NULL ((void *)0)

#ifdef __linux__
#define _POSIX_VERSION 200809L
#define _POSIX_JOB_CONTROL 1
#define _POSIX_SAVED_IDS 1
#define _POSIX_SHELL 1
#define _POSIX_SPAWN 200809L
#define _POSIX_MAPPED_FILES 200809L
#define _POSIX_MEMORY_PROTECTION 200809L
#define _POSIX_THREADS 200809L
#define _POSIX_THREAD_SAFE_FUNCTIONS 200809L
#define _POSIX_THREAD_ATTR_STACKSIZE 200809L
#define _POSIX_THREAD_PROCESS_SHARED 200809L
#define _POSIX_READER_WRITER_LOCKS 200809L
#define _POSIX_BARRIERS 200809L
#define _POSIX_SPIN_LOCKS 200809L
#define _POSIX_TIMEOUTS 200809L
#define _POSIX_CLOCK_SELECTION 200809L
#define _POSIX2_VERSION 200809
#define _POSIX_TIMERS 200809
#define _POSIX_SEMAPHORES 200809
#define _POSIX_REALTIME_SIGNALS 200809
#define _POSIX_SHARED_MEMORY_OBJECTS 200809
#define _POSIX_MEMLOCK 200809
#define _POSIX_MEMLOCK_RANGE 200809
#define _POSIX_ADVISORY_INFO 200809
#define _POSIX_IPV6 200809
#define _POSIX_CPUTIME 0
#define _POSIX_THREAD_CPUTIME 0
#define _POSIX_PRIORITY_SCHEDULING 200809
#endif
#define _POSIX_FSYNC 200809L
#define _POSIX_SYNCHRONIZED_IO 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define _POSIX_VDISABLE 0
#define _POSIX_REGEXP 1
#define _POSIX_NO_TRUNC 1
#define _POSIX_CHOWN_RESTRICTED 0

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define F_ULOCK 0
#define F_LOCK 1
#define F_TLOCK 2
#define F_TEST 3

#define _SC_ARG_MAX 0
#define _SC_CHILD_MAX 1
#define _SC_CLK_TCK 2
#define _SC_NGROUPS_MAX 3
#define _SC_OPEN_MAX 4
#define _SC_STREAM_MAX 5
#define _SC_JOB_CONTROL 7
#define _SC_SAVED_IDS 8
#define _SC_VERSION 29
#define _SC_PAGESIZE 30
#define _SC_LINE_MAX 43
#define _SC_RE_DUP_MAX 44
#define _SC_IOV_MAX 60
#define _SC_GETGR_R_SIZE_MAX 69
#define _SC_GETPW_R_SIZE_MAX 70
#define _SC_LOGIN_NAME_MAX 71
#define _SC_TTY_NAME_MAX 72
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_AVPHYS_PAGES 86
#define _SC_MONOTONIC_CLOCK 149
#define _SC_SYMLOOP_MAX 173
#define _SC_HOST_NAME_MAX 180
#define _SC_THREADS 67
#define _SC_THREAD_KEYS_MAX 74
#define _SC_THREAD_STACK_MIN 75
#define _SC_THREAD_THREADS_MAX 76
#define _SC_TZNAME_MAX 6
#define _SC_SEM_VALUE_MAX 33
#define _SC_TIMERS 11
#define _SC_SEMAPHORES 21
#define _SC_REALTIME_SIGNALS 9
#define _SC_FSYNC 15
#define _SC_MAPPED_FILES 16
#define _SC_MEMLOCK 17
#define _SC_MEMORY_PROTECTION 19
#define _SC_SHARED_MEMORY_OBJECTS 22
#define _SC_THREAD_SAFE_FUNCTIONS 68
#define _SC_THREAD_ATTR_STACKSIZE 78
#define _SC_THREAD_PROCESS_SHARED 82
#define _SC_BARRIERS 133
#define _SC_CLOCK_SELECTION 137
#define _SC_CPUTIME 138
#define _SC_THREAD_CPUTIME 139
#define _SC_READER_WRITER_LOCKS 153
#define _SC_SPIN_LOCKS 154
#define _SC_SPAWN 159
#define _SC_TIMEOUTS 164
#define _SC_2_VERSION 46
#define _SC_PAGE_SIZE _SC_PAGESIZE
#define _PC_LINK_MAX 0
#define _PC_MAX_CANON 1
#define _PC_MAX_INPUT 2
#define _PC_NAME_MAX 3
#define _PC_PATH_MAX 4
#define _PC_PIPE_BUF 5
#define _PC_CHOWN_RESTRICTED 6
#define _PC_NO_TRUNC 7
#define _PC_VDISABLE 8
#define _PC_FILESIZEBITS 13
#define _PC_SYMLINK_MAX 19
#define _CS_PATH 0

/* Descriptors */
int close(int);
ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t) __LARGE_FILE_SYMBOL(pread);
ssize_t pwrite(int, const void *, size_t, off_t) __LARGE_FILE_SYMBOL(pwrite);
off_t lseek(int, off_t, int) __LARGE_FILE_SYMBOL(lseek);
int ftruncate(int, off_t) __LARGE_FILE_SYMBOL(ftruncate);
int lockf(int, int, off_t) __LARGE_FILE_SYMBOL(lockf);
int fsync(int);
int fdatasync(int);
int dup(int);
int dup2(int, int);
int pipe(int[2]);

/* Terminals */
int isatty(int);
char *ttyname(int);
int ttyname_r(int, char *, size_t);
pid_t tcgetpgrp(int);
int tcsetpgrp(int, pid_t);

/* Files */
int access(const char *, int);
int faccessat(int, const char *, int, int);
int truncate(const char *, off_t) __LARGE_FILE_SYMBOL(truncate);
int unlink(const char *);
int unlinkat(int, const char *, int);
int rmdir(const char *);
int link(const char *, const char *);
int linkat(int, const char *, int, const char *, int);
int symlink(const char *, const char *);
int symlinkat(const char *, int, const char *);
ssize_t readlink(const char *, char *, size_t);
ssize_t readlinkat(int, const char *, char *, size_t);
int chown(const char *, uid_t, gid_t);
int lchown(const char *, uid_t, gid_t);
int fchown(int, uid_t, gid_t);
int fchownat(int, const char *, uid_t, gid_t, int);
int chdir(const char *);
int fchdir(int);
char *getcwd(char *, size_t);

/* Processes */
__NORETURN void _exit(int);
pid_t fork(void);
int execve(const char *, char *const[], char *const[]);
int execv(const char *, char *const[]);
int execvp(const char *, char *const[]);
int execl(const char *, const char *, ...);
int execle(const char *, const char *, ...);
int execlp(const char *, const char *, ...);
pid_t getpid(void);
pid_t getppid(void);
uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
char *getlogin(void);
int getlogin_r(char *, size_t);

unsigned sleep(unsigned);
int usleep(useconds_t);

/* The machine */
long sysconf(int);
long pathconf(const char *, int);
long fpathconf(int, int);
size_t confstr(int, char *, size_t);
int getpagesize(void);
int gethostname(char *, size_t);

extern char *optarg;
extern int optind, opterr, optopt;
int getopt(int, char *const[], const char *);

#ifdef __XOPEN_VISIBLE
void swab(const void *, void *, ssize_t);
#endif

#ifdef __BSD_VISIBLE
int getentropy(void *, size_t);
int getdtablesize(void);
char *getusershell(void);
void setusershell(void);
void endusershell(void);
#endif

#ifdef __GNU_VISIBLE
extern char **environ;

int dup3(int, int, int);
int pipe2(int[2], int);
int execvpe(const char *, char *const[], char *const[]);
int euidaccess(const char *, int);
int eaccess(const char *, int);
char *get_current_dir_name(void);

#define TEMP_FAILURE_RETRY(call) \
    (__extension__({ long __result; do __result = (long)(call); while (__result == -1 && errno == EINTR); __result; }))
#endif

#ifdef __linux__
unsigned alarm(unsigned);
useconds_t ualarm(useconds_t, useconds_t);
int pause(void);
int fexecve(int, char *const[], char *const[]);
pid_t getpgrp(void);
pid_t getpgid(pid_t);
int setpgid(pid_t, pid_t);
pid_t getsid(pid_t);
pid_t setsid(void);
int setuid(uid_t);
int seteuid(uid_t);
int setreuid(uid_t, uid_t);
int setgid(gid_t);
int setegid(gid_t);
int setregid(gid_t, gid_t);
int getgroups(int, gid_t[]);

#if defined __BSD_VISIBLE || defined __XOPEN_VISIBLE
pid_t vfork(void);
int setpgrp(void);
int nice(int);
void sync(void);
#endif

#ifdef __BSD_VISIBLE
int chroot(const char *);
int daemon(int, int);
long syscall(long, ...);
int brk(void *);
void *sbrk(intptr_t);
int sethostname(const char *, size_t);
int getdomainname(char *, size_t);
char *getpass(const char *);
#endif

#ifdef __GNU_VISIBLE
#define SEEK_DATA 3
#define SEEK_HOLE 4

pid_t gettid(void);
int setresuid(uid_t, uid_t, uid_t);
int setresgid(gid_t, gid_t, gid_t);
int getresuid(uid_t *, uid_t *, uid_t *);
int getresgid(gid_t *, gid_t *, gid_t *);
int syncfs(int);
ssize_t copy_file_range(int, off64_t *, int, off64_t *, size_t, unsigned);
#endif
#endif

#ifdef __CHECKED
ssize_t __read_chk(int, void *, size_t, size_t);

__CHECKED ssize_t read(int __file, void *__to, size_t __size) { return __read_chk(__file, __to, __size, __ROOM(__to)); }
#endif

#endif
