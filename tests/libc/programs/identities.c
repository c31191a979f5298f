/* Calls that could act on the wrong file, or at the wrong place in one. It prints each check that fails. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? 0 : printf("%d: %s\n", __LINE__, #condition))
#define FAILS(call, error) CHECK((call) < 0 && errno == (error))

static void put(const char *name, const char *text) {
    int file = creat(name, 0666);
    write(file, text, strlen(text));
    close(file);
}

static int holds(const char *name, const char *text) {
    char found[20] = "";
    int file = open(name, O_RDONLY);
    read(file, found, sizeof found - 1);
    close(file);
    return !strcmp(found, text);
}

static void dots_and_links(void) {
    mkdir("outer", 0777), mkdir("outer/inner", 0777), put("file", "top"), put("outer/file", "below");
    symlink("outer/inner", "link"), symlink("../file", "outer/inner/up"), symlink("missing", "dangling");
    FAILS(unlink("file/."), ENOTDIR), FAILS(unlink("missing/../file"), ENOENT), FAILS(unlink("link/"), ENOTDIR);
    FAILS(rmdir("outer/inner/."), EINVAL), FAILS(rename("outer/.", "other"), EBUSY), FAILS(mkdir("new/.", 0777), ENOENT);
    FAILS(open("dangling", O_WRONLY | O_CREAT | O_EXCL, 0666), EEXIST);
    CHECK(holds("link/up", "below") && holds("./link/../file", "below") && holds("file", "top"));
}

static void appending(void) {
    FILE *stream = fdopen(open("file", O_WRONLY), "a");
    fputs("+", stream), fclose(stream);
    int file = open("file", O_RDWR | O_APPEND);
    fcntl(file, F_SETFL, 0), write(file, "T", 1), close(file);
    CHECK(holds("file", "Top+"));
}

static void permissions(void) {
    struct stat status;
    umask(0), put("shared", ""), mkdir("open", 0777);
    CHECK(!stat("shared", &status) && (status.st_mode & 0777) == 0666);
    CHECK(!stat("open", &status) && (status.st_mode & 0777) == 0777);
}

/* A system without `flock` must say so. */
static void whole_file_locks(void) {
    int first = open("file", O_RDONLY), second = open("file", O_RDONLY);
    if (flock(first, LOCK_EX) < 0 && errno == ENOLCK) return;
    close(open("file", O_RDONLY));
    FAILS(flock(second, LOCK_SH | LOCK_NB), EWOULDBLOCK);
    CHECK(!close(first) && !flock(second, LOCK_SH | LOCK_NB));
}

/* A system that cannot find a renamed directory may fail, but must leave alone the one that took its name. */
static void renamed_directories(void) {
    char top[4096];
    getcwd(top, sizeof top - 20);
    DIR *listing = opendir("outer");
    rename("outer", "moved"), mkdir("outer", 0777), put("outer/file", "new");
    unlinkat(dirfd(listing), "file", 0);
    CHECK(holds("outer/file", "new"));
    chdir("moved"), rename("../moved", "../again"), mkdir(strcat(top, "/moved"), 0777), put(strcat(top, "/file"), "new");
    unlink("file");
    CHECK(holds(top, "new"));
}

int main(void) { dots_and_links(), appending(), permissions(), whole_file_locks(), renamed_directories(); }
