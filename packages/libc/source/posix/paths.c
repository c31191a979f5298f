/* Working out paths. */
#define _GNU_SOURCE
#include "../process/result.h"
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *getcwd(char *path, size_t size) {
    char found[PATH_MAX];
    if (checked(__system_working_directory(found, sizeof found)) < 0) return NULL;
    if (!path && !size) size = strlen(found) + 1;
    if (strlen(found) >= size) return fail_with(size ? ERANGE : EINVAL), NULL;
    if (!path) path = malloc(size);
    return path ? strcpy(path, found) : NULL;
}

char *get_current_dir_name(void) { return getcwd(NULL, 0); }

/* Walks `path` from the folder in `resolved`, which has no last slash, so that the root is the empty string. */
static int resolve(const char *path, char *resolved, int links_left) {
    if (*path == '/') *resolved = 0;
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        char *end = resolved + strlen(resolved), target[PATH_MAX];
        if (length <= 2 && !strncmp(path, "..", length)) {
            if (length == 2 && *resolved) *strrchr(resolved, '/') = 0;
            continue;
        }
        if (end - resolved + length + 2 > PATH_MAX) return fail_with(ENAMETOOLONG);
        strncat(strcpy(end, "/"), path, length);
        ssize_t target_length = readlink(resolved, target, sizeof target - 1);
        if (target_length < 0 && errno != EINVAL) return -1;
        if (target_length < 0) continue;
        if (links_left == 0) return fail_with(ELOOP);
        *end = target[target_length] = 0;
        if (resolve(target, resolved, links_left - 1) < 0) return -1;
    }
    return 0;
}

char *realpath(const char *path, char *result) {
    char resolved[PATH_MAX] = "";
    if (!path) return fail_with(EINVAL), NULL;
    if (access(path, F_OK) < 0 || (*path != '/' && !getcwd(resolved, sizeof resolved))) return NULL;
    if (!strcmp(resolved, "/")) *resolved = 0;
    if (resolve(path, resolved, 40) < 0) return NULL;
    if (!*resolved) strcpy(resolved, "/");
    return result ? strcpy(result, resolved) : strdup(resolved);
}

char *canonicalize_file_name(const char *path) { return realpath(path, NULL); }

static void drop_last_slashes(char *path) {
    for (char *last = path + strlen(path) - 1; last > path && *last == '/'; last--) *last = 0;
}

char *basename(char *path) {
    if (!path || !*path) return ".";
    drop_last_slashes(path);
    char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

char *dirname(char *path) {
    char *name = basename(path);
    if (!path || !strchr(path, '/')) return ".";
    if (name != path) *name = 0;
    drop_last_slashes(path);
    return path;
}

/* GNU's function never changes the path, so the last name of "a/" is empty. */
#undef basename
char *basename(const char *path) {
    const char *slash = strrchr(path, '/');
    return (char *)(slash ? slash + 1 : path);
}
