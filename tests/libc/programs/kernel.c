/* What needs a kernel: children, signals from outside, timers, sockets, terminals and the heap's pages. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <netdb.h>
#include <pty.h>
#include <pwd.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

static void report(const char *call, long result) { printf("%s: %ld %s\n", call, result, result < 0 ? strerror(errno) : ""); }
#define SHOW(call) report(#call, call)

static int status;
#define IN_CHILD(statements) (fflush(stdout), fork() ? (wait(&status), status & ~128) : (({ statements; }), _exit(0), 0))

static sigjmp_buf landing;
static void do_nothing(int number) {}
static void jump(int number) { siglongjmp(landing, 1); }

static void signals(void) {
    sigset_t set, none;
    int number, ends[2];
    char line[9];
    sigemptyset(&none);
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, NULL);
    raise(SIGUSR1);
    SHOW(IN_CHILD(sigprocmask(SIG_UNBLOCK, &set, NULL)));
    SHOW(sigwait(&set, &number) + number);
    SHOW(IN_CHILD(signal(SIGABRT, SIG_IGN); abort()));
    signal(SIGUSR1, do_nothing);
    raise(SIGUSR1);
    SHOW(sigsuspend(&none));
    signal(SIGABRT, jump);
    if (!sigsetjmp(landing, 1)) abort();
    SHOW(sigprocmask(SIG_BLOCK, NULL, &set) + sigismember(&set, SIGABRT));
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    SHOW(alarm(50) + alarm(0));
    SHOW(pipe(ends) + write(ends[1], "half", 4));
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
    SHOW(fgets(line, sizeof line, fdopen(ends[0], "r")) ? 0 : -1);
    SHOW(pause());
    alarm(0);
}

static void children(void) {
    posix_spawn_file_actions_t actions;
    pid_t child;
    char line[9];
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "script", O_WRONLY | O_CREAT, 0700);
    SHOW(posix_spawnp(&child, "sh", &actions, NULL, ((char *[]){"sh", "-c", "echo exit 7; echo more", NULL}), environ));
    SHOW(waitpid(child, &status, 0) == child);
    SHOW(posix_spawn(&child, "missing", NULL, NULL, ((char *[]){"", NULL}), environ));
    SHOW(IN_CHILD(execlp("./script", "script", NULL)));
    int script = open("script", O_RDONLY);
    SHOW(IN_CHILD(dup2(script, 0); fgets(line, sizeof line, stdin); exit(0)) + lseek(script, 0, SEEK_CUR));
}

static void sockets_and_terminals(void) {
    int ends[2], master, slave;
    char text[9] = "";
    fd_set readable;
    struct termios settings;
    struct addrinfo *found;
    SHOW(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) + send(ends[0], "ping", 4, 0));
    FD_ZERO(&readable);
    FD_SET(ends[0], &readable);
    FD_SET(ends[1], &readable);
    SHOW(select(ends[1] + 1, &readable, NULL, NULL, &(struct timeval){0}) + 10 * FD_ISSET(ends[0], &readable));
    SHOW(recv(ends[1], text, sizeof text, 0));
    SHOW(getaddrinfo("::1", "80", &(struct addrinfo){AI_NUMERICHOST, 0, SOCK_STREAM}, &found));
    SHOW(getnameinfo(found->ai_addr, found->ai_addrlen, text, 4, text + 4, 4, NI_NUMERICHOST | NI_NUMERICSERV));
    printf("%s %s %d\n", text, text + 4, found->ai_protocol);
    SHOW(tcgetattr(ends[0], &settings));
    if (openpty(&master, &slave, NULL, NULL, NULL) < 0) return;
    SHOW(tcgetattr(slave, &settings) + settings.c_lflag + cfgetospeed(&settings));
    cfmakeraw(&settings);
    SHOW(tcsetattr(slave, TCSAFLUSH, &settings) + write(master, "x", 1) + read(slave, text, sizeof text));
    SHOW(strcmp(ttyname(slave), ptsname(master)));
}

static void the_machine(void) {
    struct rlimit limit;
    struct utsname names;
    struct statvfs disk;
    struct stat null;
    SHOW(getrlimit(RLIMIT_NOFILE, &limit) + limit.rlim_cur - sysconf(_SC_OPEN_MAX));
    SHOW(uname(&names) + strcmp(names.sysname, "Linux"));
    SHOW(statvfs(".", &disk) + disk.f_namemax + disk.f_bsize);
    SHOW(stat("/dev/null", &null) + 10 * major(null.st_rdev) + minor(null.st_rdev));
    printf("%s %s %s\n", getpwuid(0)->pw_name, getpwnam("root")->pw_dir, getgrgid(0)->gr_name);
}

static long resident_megabytes(void) {
    long pages;
    fscanf(fopen("/proc/self/statm", "r"), "%*d %ld", &pages);
    return pages / 256;
}

static void pages(void) {
    enum { SIZE = 40 << 20 };
    char *volatile block = calloc(SIZE, 1);
    SHOW(resident_megabytes() < 10);
    memset(block, 1, SIZE);
    free(block);
    SHOW(resident_megabytes() < 10);
    SHOW(memchr(calloc(SIZE, 1), 1, SIZE) == NULL);
}

int main(void) {
    signals();
    children();
    sockets_and_terminals();
    the_machine();
    pages();
}
