/* Prints the result and errno of many file calls, to compare with glibc's. It runs in an empty folder. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (long long)(call), printf("%s = %lld, %d\n", #call, result, result < 0 ? errno : 0), result)

static long long result;
static struct stat status;
static char text[300];

static int mode_at(const char *path) { return lstat(path, &status) ?: (int)status.st_mode; }
static long long size_of(int file) { return fstat(file, &status) ?: status.st_size; }
static int try_open(const char *path, int flags) { return (result = open(path, flags, 0644)) < 0 ? -1 : close(result); }

static void put(const char *path, const char *content) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    write(file, content, strlen(content));
    close(file);
}

static void show_content(const char *path) {
    int file = open(path, O_RDONLY), count = read(file, text, sizeof text);
    for (int index = 0; index < count; index++) putchar(text[index] ?: '.');
    printf(" in %s\n", path);
    close(file);
}

static void show_link(const char *path) {
    int length = readlink(path, text, sizeof text);
    printf("%s -> %.*s\n", path, length < 0 ? 0 : length, text);
}

static int by_name(const void *first, const void *second) { return strcmp(first, second); }

static void show_entries(const char *path) {
    char names[20][40];
    int count = 0;
    DIR *directory = opendir(path);
    for (struct dirent *entry; (entry = readdir(directory));) strcpy(names[count++], entry->d_name);
    closedir(directory);
    qsort(names, count, sizeof *names, by_name);
    for (int index = 0; index < count; index++) printf("%s%c", names[index], index + 1 < count ? ' ' : '\n');
}

static void links(void) {
    SHOW(symlink("file", "to-file") | symlink("folder/", "to-folder") | symlink("nowhere", "dangling") | symlink("loop", "loop"));
    show_link("to-folder");
    SHOW(mode_at("to-file"));
    SHOW(mode_at("to-folder/"));
    SHOW(mode_at("to-file/"));
    SHOW(stat("dangling", &status));
    SHOW(stat("loop", &status));
    SHOW(readlink("file", text, 9));
    SHOW(readlink("to-file", text, 2));
    SHOW(try_open("to-file", O_RDONLY | O_NOFOLLOW));
    SHOW(try_open("to-folder", O_RDONLY | O_NOFOLLOW | O_DIRECTORY));
    SHOW(try_open("dangling", O_WRONLY | O_CREAT | O_EXCL));
    SHOW(symlink("x", "file"));
    SHOW(symlink("x", "new/"));
    SHOW(link("file", "second") ?: stat("file", &status) ?: (int)status.st_nlink);
    SHOW(rmdir("to-folder"));
    SHOW(unlink("to-folder/"));
    SHOW(unlink("to-folder") | unlink("dangling") | access("folder", F_OK));
}

static void names(void) {
    SHOW(unlink("file/"));
    SHOW(unlink("folder"));
    SHOW(rmdir("file"));
    SHOW(rename("file/", "other"));
    SHOW(rename("file", "other/"));
    SHOW(rename("file", "folder"));
    SHOW(rename("folder", "file"));
    SHOW(mkdir("folder/inner/", 0777));
    SHOW(rmdir("folder"));
    SHOW(rename("folder/inner/", "folder/moved/"));
    SHOW(mkdir("file/inner", 0777));
    SHOW(try_open("", O_RDONLY));
    SHOW(try_open("file/", O_RDONLY));
    SHOW(try_open("new/", O_WRONLY | O_CREAT));
    SHOW(try_open("folder", O_WRONLY));
    SHOW(try_open("folder", O_RDONLY | O_CREAT));
    SHOW(try_open("file", O_RDONLY | O_DIRECTORY));
    SHOW(try_open("file/../file", O_RDONLY));
    SHOW(opendir("file") ? 0 : -1);
    SHOW(try_open(memset(text, 'n', sizeof text - 1), O_RDONLY));

    put("folder/été? 100%", "1");
    put("folder/ètè? 100%", "2");
    show_content("folder//été? 100%");
    SHOW(symlink("/é/", "folder/é"));
    show_link("folder/é");
    show_entries("folder");
    SHOW(mkdir("où", 0777) ?: chdir("où"));
    put("inside", "3");
    puts(strrchr(getcwd(text, sizeof text), '/'));
    SHOW(chdir("../file"));
    SHOW(chdir(".."));
    show_content("où/inside");
}

static void modes(void) {
    SHOW(close(open("private", O_WRONLY | O_CREAT, 0600)) ?: mode_at("private"));
    SHOW(close(open("read", O_RDONLY | O_CREAT, 0440)) ?: mode_at("read"));
    SHOW(mkdir("closed", 0700) ?: mode_at("closed"));
    SHOW(access("private", X_OK));
    SHOW(chmod("private", 0751) ?: access("private", X_OK) ?: mode_at("private") & 0777);
    int mask = SHOW(umask(0));
    SHOW(close(open("shared", O_WRONLY | O_CREAT, 0666)) ?: mode_at("shared"));
    SHOW(try_open("private", O_WRONLY | O_CREAT) ?: mode_at("private") & 0777);
    umask(077);
    SHOW(mkdir("masked", 0777) ?: mode_at("masked"));
    umask(mask);
    SHOW(utimes("shared", (struct timeval[]){{1000, 0}, {2000, 500000}}) ?: stat("shared", &status));
    printf("%ld %ld %ld\n", (long)status.st_atime, (long)status.st_mtime, status.st_mtim.tv_nsec);
}

static void descriptors(void) {
    int file = open("log", O_RDWR | O_CREAT | O_APPEND, 0666), copy = dup(file);
    SHOW(write(file, "abc", 3) + lseek(copy, 1, SEEK_SET) + read(file, text, 1));
    SHOW(write(copy, "d", 1) + lseek(file, 0, SEEK_CUR));
    SHOW(fcntl(file, F_GETFL) & (O_ACCMODE | O_APPEND));
    SHOW(ftruncate(file, 6) ?: lseek(file, 0, SEEK_CUR));
    SHOW(fcntl(file, F_SETFL, 0) ?: pwrite(file, "A", 1, 0));
    SHOW(lseek(file, -9, SEEK_END));
    SHOW(rename("log", "old") ?: (put("log", "another file"), size_of(file)));
    SHOW(fchmod(file, 0640) ?: mode_at("old"));
    show_content("old");
    SHOW(unlink("old") ?: fstat(file, &status) ?: (int)status.st_nlink);
    SHOW(close(file) ?: ftruncate(copy, 2) ?: size_of(copy));
    SHOW(close(copy) ?: close(copy));

    file = open("log", O_WRONLY | O_APPEND);
    SHOW(read(file, text, 1));
    SHOW(ftruncate(file, 14) ?: write(file, "!", 1));
    show_content("log");
    file = open("folder", O_RDONLY);
    SHOW(fsync(file));
    SHOW(read(file, text, 1));
    SHOW(write(file, "x", 1));
    SHOW(ftruncate(file, 0));
    SHOW(write(open("/dev/full", O_WRONLY), "x", 1));
    SHOW(read(open("/dev/urandom", O_RDONLY), text, 9));

    SHOW(fstat(0, &status) ?: S_ISREG(status.st_mode));
    SHOW(lseek(0, -2, SEEK_END));
    SHOW(read(0, text, 9));
    SHOW(lseek(1, 0, SEEK_CUR));
    SHOW(isatty(1) ?: isatty(99) - 1);
}

int main(int count, char **arguments) {
    puts(arguments[1]);
    put("file", "content");
    mkdir("folder", 0777);
    links();
    names();
    modes();
    descriptors();
    return 0;
}
