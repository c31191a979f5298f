/* Files, links, locks and pipes, in an empty folder. Standard input is a file that holds "hello\n". */
#include "show.h"
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static struct stat s;
static char text[100];

static void names(void) {
    SHOW(mkdir("d", 0750) + mkdir("d/e", 0700) + symlink("d/e", "deep") + symlink("nowhere", "dangling"));
    SHOW(close(creat("f", 0640)) + symlink("f", "l") + link("f", "d/hard") + symlink("loop", "loop"));
    SHOW(lstat("l", &s) ?: s.st_mode + s.st_size);
    SHOW(stat("l", &s) ?: s.st_mode * 10 + s.st_nlink);
    SHOW(stat("deep/../hard", &s));
    SHOW(lstat("deep/", &s) ?: s.st_mode);
    SHOW(stat("loop", &s));
    SHOW(stat("dangling", &s));
    SHOW(stat("f/", &s));
    SHOW(stat("f/..", &s));
    SHOW(stat("missing/..", &s));
    SHOW(readlink("deep", text, 2));
    SHOW(readlink("f", text, 9));
    SHOW(open("l", O_RDONLY | O_NOFOLLOW));
    SHOW(open("f", O_RDONLY | O_DIRECTORY));
    SHOW(open("d", O_WRONLY));
    SHOW(open("new/", O_WRONLY | O_CREAT, 0600));
    SHOW(open("dangling", O_WRONLY | O_CREAT | O_EXCL, 0600));
    SHOW(close(open("dangling", O_WRONLY | O_CREAT, 0600)) + access("nowhere", F_OK));
    SHOW(unlink("f/"));
    SHOW(unlink("d"));
    SHOW(rmdir("deep"));
    SHOW(rmdir("d"));
    SHOW(rmdir("d/e/."));
    SHOW(mkdir("l", 0700));
    SHOW(rename("f", "d"));
    SHOW(rename("d", "d/e/inside"));
    SHOW(access("f", X_OK));
    SHOW(chmod("l", 0751) + access("f", X_OK));
    SHOW(utimensat(AT_FDCWD, "f", (struct timespec[]){{5, UTIME_OMIT}, {1234567890, 123456000}}, 0));
    SHOW(stat("f", &s) ?: s.st_mtim.tv_sec * 1000000000LL + s.st_mtim.tv_nsec);
    SHOW(close(creat("a\xe9", 0600)) + access("a\xe9", F_OK));
    SHOW(access("a\xe8", F_OK));
    umask(0);
    SHOW(close(creat("open", 0666)) + stat("open", &s) ?: s.st_mode);

    int directory = open("d", O_RDONLY | O_DIRECTORY);
    SHOW(fsync(directory));
    SHOW(read(directory, text, 1));
    SHOW(rename("d", "moved") + fstatat(directory, "hard", &s, 0));
    SHOW(fchdir(directory) + chdir("e"));
    SHOW(rename("../e", "../here") + strcmp(strrchr(getcwd(0, 0), '/'), "/here"));
    SHOW(chdir("../.."));
    struct dirent **entries;
    for (int count = scandir(".", &entries, 0, alphasort), i = 0; i < count; i++)
        printf("%s %d\n", entries[i]->d_name, entries[i]->d_type);
}

static void contents(void) {
    int first = open("f", O_RDWR), second = open("f", O_RDWR | O_APPEND);
    SHOW(write(first, "abc", 3) + writev(second, (struct iovec[]){{"de", 2}, {"f", 1}}, 2));
    SHOW(lseek(second, 0, SEEK_CUR));
    SHOW(fcntl(first, F_SETFL, O_APPEND) + write(first, "g", 1));
    SHOW(fcntl(second, F_SETFL, 0) + pwrite(second, "B", 1, 1));
    SHOW(pread(first, text, 99, 0) + printf("%s\n", text));
    char *mapped = mmap(0, 1, PROT_READ, MAP_PRIVATE, first, 0);
    SHOW(*mapped);
    munmap(mapped, 1);

    struct flock range = {.l_type = F_WRLCK, .l_start = 2, .l_len = 3}, probe = {.l_type = F_RDLCK};
    SHOW(fcntl(first, F_SETLK, &range) + fcntl(second, F_SETLK, &range));
    SHOW(fcntl(second, F_OFD_SETLK, &range));
    SHOW(fcntl(second, F_OFD_GETLK, &probe) ?: probe.l_type * 100 + probe.l_start * 10 + probe.l_len);
    SHOW(close(open("f", O_RDONLY)) + fcntl(second, F_OFD_SETLK, &range));
    SHOW(flock(first, LOCK_EX));
    SHOW(flock(second, LOCK_SH | LOCK_NB));
    SHOW(close(first) + flock(second, LOCK_SH | LOCK_NB));

    SHOW(write(open("/dev/full", O_WRONLY), "x", 1));
    SHOW(read(open("/dev/urandom", O_RDONLY), text, 9));
    SHOW(fstat(0, &s) ?: S_ISREG(s.st_mode) * s.st_size);
    SHOW(read(0, text, 2) + lseek(0, 1, SEEK_SET) + read(0, text, 99) + text[0] + lseek(0, 0, SEEK_CUR));
}

static void pipes(void) {
    int ends[2];
    SHOW(pipe2(ends, O_NONBLOCK));
    struct pollfd watched = {ends[0], POLLIN};
    SHOW(read(ends[0], text, 1));
    SHOW(poll(&watched, 1, 5));
    SHOW(write(ends[1], "xy", 2) + poll(&watched, 1, -1) + watched.revents);
    fd_set set;
    FD_ZERO(&set);
    FD_SET(ends[0], &set);
    SHOW(select(ends[0] + 1, &set, 0, 0, 0) + FD_ISSET(ends[0], &set));
    SHOW(lseek(ends[0], 0, SEEK_SET));
    SHOW(close(ends[1]) + read(ends[0], text, 9) + read(ends[0], text, 9));
    SHOW(poll(&watched, 1, -1) + watched.revents);
}

int main(void) {
    umask(022);
    names();
    contents();
    pipes();
}
