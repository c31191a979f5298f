/* Links, modes, descriptors and directories. This one also runs where the system is not Linux. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static void report(const char *call, long result) { printf("%s: %ld %s\n", call, result, result < 0 ? strerror(errno) : ""); }
#define SHOW(call) report(#call, call)

static long mode_of(const char *path) {
    struct stat status;
    return lstat(path, &status) < 0 ? -1 : (long)status.st_mode;
}

static void show_text(const char *path) {
    char text[32] = "";
    int descriptor = open(path, O_RDONLY);
    read(descriptor, text, sizeof text - 1);
    close(descriptor);
    printf("%s holds \"%s\"\n", path, text);
}

static void links_and_modes(void) {
    char text[16] = "";
    struct stat status;
    umask(022);
    SHOW(mkdir("box", 0700));
    SHOW(close(open("box/key", O_WRONLY | O_CREAT, 0600)));
    SHOW(mode_of("box") + mode_of("box/key"));
    SHOW(symlink("box", "link") + symlink("nowhere", "dangling") + link("box/key", "box/twin"));
    SHOW(mode_of("link"));
    SHOW(readlink("link", text, 2));
    SHOW(readlink("box", text, sizeof text));
    SHOW(open("dangling", O_RDONLY | O_NOFOLLOW));
    SHOW(open("box/key", O_RDONLY | O_DIRECTORY));
    SHOW(unlink("box/key/"));
    SHOW(unlink("box"));
    SHOW(access("box/key", X_OK));
    SHOW(chmod("box/key", 0750) + access("link/key", X_OK));
    SHOW(utimensat(AT_FDCWD, "box/key", ((struct timespec[]){{0, UTIME_OMIT}, {1000, 5000000}}), 0));
    SHOW(stat("box/twin", &status) + status.st_nlink + status.st_mtime + status.st_mtim.tv_nsec);
    SHOW(unlink("dangling"));
    umask(077);
    SHOW(close(creat("private", 0666)) + mode_of("private"));
}

static void descriptors(void) {
    char first[3], second[9];
    int file = open("log", O_RDWR | O_CREAT | O_CLOEXEC, 0600), copy = dup(file);
    SHOW(writev(file, ((struct iovec[]){{"ab", 2}, {"", 0}, {"cd", 2}}), 3));
    SHOW(lseek(copy, 0, SEEK_CUR));
    SHOW(fcntl(file, F_GETFD) * 10 + fcntl(copy, F_GETFD));
    SHOW(dup2(file, 40) + close(file) + lseek(40, 0, SEEK_SET));
    SHOW(readv(40, ((struct iovec[]){{first, sizeof first}, {second, sizeof second}}), 2));
    SHOW(poll(((struct pollfd[]){{40, POLLIN}, {41, POLLIN}, {-1, POLLIN}}), 3, 0));
    SHOW(lockf(40, F_TLOCK, 0) + lockf(40, F_TEST, 0) + lockf(40, F_ULOCK, 0));
    SHOW(isatty(41) ? 0 : -1);
    SHOW(fcntl(41, F_GETFD));
    FILE *stream = fdopen(open("log", O_WRONLY), "a");
    SHOW(fcntl(fileno(stream), F_GETFL) & (O_ACCMODE | O_APPEND));
    SHOW(write(40, "e", 1) + fputs("f", stream) + fclose(stream));
    show_text("log");
    SHOW(fdopen(open("log", O_RDONLY), "w") ? 0 : -1);
    stream = fdopen(40, "r");
    SHOW(fileno(freopen("box/key", "w", stream)));
}

static int counts[FTW_SLN + 1];

static int count_and_remove(const char *path, const struct stat *status, int kind, struct FTW *place) {
    counts[kind] += 1 + 10 * place->level;
    return remove(path);
}

static void directories(void) {
    struct stat status;
    int box = open("box", O_RDONLY | O_DIRECTORY);
    SHOW(mkdirat(box, "inner", 0700) + symlinkat("../../log", box, "inner/way") + renameat(box, "twin", box, "inner/.twin"));
    SHOW(fstatat(box, "inner/way", &status, 0) + status.st_size);
    SHOW(fstatat(box, "inner/way", &status, AT_SYMLINK_NOFOLLOW));
    DIR *directory = fdopendir(openat(box, "inner", O_RDONLY));
    int count = 0;
    for (struct dirent *entry; (entry = readdir(directory));) count += 1 + 10 * (entry->d_ino == status.st_ino);
    SHOW(count + closedir(directory));
    SHOW(chdir("link") + access("key", F_OK) + strcmp(strrchr(getcwd(NULL, 0), '/'), "/box") + chdir(".."));
    const char *patterns[] = {"*", "*/key", "b*/*/*", "box/inner/.t*", "{log,l[i]nk,no}", "no*", "b\\ox"};
    for (int index = 0; index < 7; index++) {
        glob_t found;
        int error = glob(patterns[index], GLOB_BRACE | GLOB_MARK, NULL, &found);
        for (size_t path = 0; !error && path < found.gl_pathc; path++) printf("%s ", found.gl_pathv[path]);
        printf("%d\n", error);
    }
    SHOW(nftw("box", count_and_remove, 4, FTW_DEPTH | FTW_PHYS));
    printf("%d %d %d\n", counts[FTW_F], counts[FTW_SL], counts[FTW_DP]);
    show_text("log");
}

static void on_signal(int number, siginfo_t *information, void *context) { printf("signal %d %d\n", number, information->si_pid == getpid()); }

static void signals(void) {
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigset_t set, pending;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    SHOW(sigaction(SIGUSR1, &action, NULL) + sigprocmask(SIG_BLOCK, &set, NULL) + raise(SIGUSR1));
    SHOW(sigpending(&pending) + sigismember(&pending, SIGUSR1));
    SHOW(sigprocmask(SIG_UNBLOCK, &set, NULL));
    SHOW(signal(SIGUSR1, SIG_IGN) == SIG_DFL);
}

int main(void) {
    links_and_modes();
    descriptors();
    directories();
    signals();
}
