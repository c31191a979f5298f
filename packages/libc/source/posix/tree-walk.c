/* Listing a directory in order, and walking a tree of them. */
#define _GNU_SOURCE
#include "../process/result.h"
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int alphasort(const struct dirent **left, const struct dirent **right) { return strcoll((*left)->d_name, (*right)->d_name); }
int versionsort(const struct dirent **left, const struct dirent **right) { return strverscmp((*left)->d_name, (*right)->d_name); }

static void free_entries(struct dirent **entries, int count) {
    while (count > 0) free(entries[--count]);
    free(entries);
}

int scandir(const char *path, struct dirent ***result, int (*is_wanted)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **)) {
    DIR *directory = opendir(path);
    if (!directory) return -1;
    struct dirent **entries = NULL;
    int count = 0, earlier_error = errno;
    for (struct dirent *entry; (errno = 0, entry = readdir(directory));) {
        if (is_wanted && !is_wanted(entry)) continue;
        struct dirent **longer = reallocarray(entries, count + 1, sizeof *entries);
        if (!longer || !((entries = longer)[count] = malloc(entry->d_reclen))) break;
        memcpy(entries[count++], entry, entry->d_reclen);
    }
    int error = errno;
    closedir(directory);
    if (error) return free_entries(entries, count), fail_with(error);
    if (compare) qsort(entries, count, sizeof *entries, (int (*)(const void *, const void *))compare);
    *result = entries;
    errno = earlier_error;
    return count;
}

/* Each directory is listed whole before it is entered, so a walk never holds more than one open. */
struct walk {
    /* One of these two is set. */
    int (*visit)(const char *, const struct stat *, int, struct FTW *);
    int (*visit_plainly)(const char *, const struct stat *, int);
    int flags;
    /* The working directory at the start, with FTW_CHDIR. */
    int home;
    dev_t device;
    /* The directories that have been seen. When links are followed, one can be reached again. */
    struct identity { dev_t device; ino_t inode; } *seen;
    size_t seen_count;
    char path[PATH_MAX];
};

/* Returns 1 if the directory is new, 0 if not, or -1. */
static int remember(struct walk *walk, const struct stat *status) {
    for (size_t index = 0; index < walk->seen_count; index++) {
        if (walk->seen[index].inode == status->st_ino && walk->seen[index].device == status->st_dev) return 0;
    }
    struct identity *longer = reallocarray(walk->seen, walk->seen_count + 1, sizeof *longer);
    if (!longer) return -1;
    (walk->seen = longer)[walk->seen_count++] = (struct identity){status->st_dev, status->st_ino};
    return 1;
}

static int report(struct walk *walk, const struct stat *status, int kind, struct FTW place) {
    if (!walk->visit) return walk->visit_plainly(walk->path, status, kind == FTW_SLN ? FTW_NS : kind);
    if (!(walk->flags & FTW_CHDIR)) return walk->visit(walk->path, status, kind, &place);
    char first = walk->path[place.base];
    walk->path[place.base] = 0;
    int result = place.base ? chdir(walk->path) : 0;
    walk->path[place.base] = first;
    if (result == 0) result = walk->visit(walk->path, status, kind, &place);
    return fchdir(walk->home) < 0 ? -1 : result;
}

static int is_child(const struct dirent *entry) { return strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."); }

static int walk_from(struct walk *walk, struct FTW place) {
    struct stat status;
    if ((walk->flags & FTW_PHYS ? lstat : stat)(walk->path, &status) < 0) {
        int error = errno, is_link = lstat(walk->path, &status) == 0 && S_ISLNK(status.st_mode);
        if (!is_link && (place.level == 0 || (error != EACCES && error != ENOENT))) return fail_with(error);
        return report(walk, &status, is_link ? FTW_SLN : FTW_NS, place);
    }
    if (place.level == 0) walk->device = status.st_dev;
    if (walk->flags & FTW_MOUNT && status.st_dev != walk->device) return 0;
    if (!S_ISDIR(status.st_mode)) return report(walk, &status, S_ISLNK(status.st_mode) ? FTW_SL : FTW_F, place);
    int is_new = walk->flags & FTW_PHYS ? 1 : remember(walk, &status);
    if (is_new <= 0) return is_new;

    struct dirent **entries;
    int count = scandir(walk->path, &entries, is_child, NULL);
    if (count < 0) return errno == EACCES ? report(walk, &status, FTW_DNR, place) : -1;
    int result = walk->flags & FTW_DEPTH ? 0 : report(walk, &status, FTW_D, place);
    size_t length = strlen(walk->path), base = length + (walk->path[length - 1] != '/');
    for (int index = 0; index < count && !result; index++) {
        if (base + strlen(entries[index]->d_name) >= PATH_MAX) {
            result = fail_with(ENAMETOOLONG);
        } else {
            walk->path[base - 1] = '/';
            strcpy(walk->path + base, entries[index]->d_name);
            result = walk_from(walk, (struct FTW){base, place.level + 1});
        }
    }
    walk->path[length] = 0;
    free_entries(entries, count);
    return !result && walk->flags & FTW_DEPTH ? report(walk, &status, FTW_DP, place) : result;
}

static int start_walk(struct walk *walk, const char *path) {
    size_t length = strlen(path);
    if (length >= PATH_MAX) return fail_with(ENAMETOOLONG);
    if (walk->flags & ~(FTW_PHYS | FTW_MOUNT | FTW_CHDIR | FTW_DEPTH)) return fail_with(EINVAL);
    if (walk->flags & FTW_CHDIR && (walk->home = open(".", O_RDONLY | O_CLOEXEC)) < 0) return -1;
    while (length > 1 && path[length - 1] == '/') length--;
    char *slash = strrchr(strncat(walk->path, path, length), '/');
    int result = walk_from(walk, (struct FTW){slash ? slash + 1 - walk->path : 0, 0});
    if (walk->flags & FTW_CHDIR) __system_close(walk->home);
    free(walk->seen);
    return result;
}

int nftw(const char *path, int (*visit)(const char *, const struct stat *, int, struct FTW *), int most_open, int flags) {
    return start_walk(&(struct walk){.visit = visit, .flags = flags}, path);
}

int ftw(const char *path, int (*visit)(const char *, const struct stat *, int), int most_open) {
    return start_walk(&(struct walk){.visit_plainly = visit}, path);
}
