/* A directory is listed whole when it is opened or rewound. */
#include "../imported.h"
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct __dirstream {
    /* As `__system_list_directory` stores them, after "." and "..". */
    char *entries;
    int length, position;
    /* It stays with the directory if that is renamed. It is -1 if the system gave none. */
    int descriptor;
    struct dirent current;
    /* The path and a slash, with room for an entry's name. It is absolute where possible, to outlast a `chdir`. */
    size_t path_length;
    char path[PATH_MAX + NAME_MAX + 2];
};

static const char dots[] = {DT_DIR, '.', 0, DT_DIR, '.', '.', 0};

static const char *path_of(DIR *directory, const char *name) {
    strcpy(directory->path + directory->path_length, name);
    return directory->path;
}

static int list(DIR *directory) {
    for (int capacity = 4096;;) {
        char *larger = realloc(directory->entries, sizeof dots + capacity);
        if (!larger) return -1;
        directory->entries = memcpy(larger, dots, sizeof dots);
        int length = checked(__system_list_directory(path_of(directory, ""), larger + sizeof dots, capacity));
        if (length < 0) return -1;
        if (length <= capacity) return directory->length = sizeof dots + length;
        capacity = length;
    }
}

static DIR *open_listing(const char *path) {
    if (!*path || strlen(path) >= PATH_MAX) return fail_with(*path ? ENAMETOOLONG : ENOENT), NULL;
    DIR *directory = calloc(1, sizeof *directory);
    if (!directory) return NULL;
    char *whole = directory->path;
    if (*path == '/' || __system_working_directory(whole, PATH_MAX - strlen(path) - 1) < 0) *whole = 0;
    else strcat(whole, "/");
    directory->path_length = strlen(strcat(strcat(whole, path), "/"));
    directory->descriptor = -1;
    if (list(directory) >= 0) return directory;
    closedir(directory);
    return NULL;
}

DIR *opendir(const char *path) {
    DIR *directory = open_listing(path);
    int descriptor = directory ? __open_file(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0) : -1;
    if (descriptor >= 0) directory->descriptor = descriptor;
    return directory;
}

DIR *fdopendir(int descriptor) {
    char path[PATH_MAX];
    DIR *directory = checked(__system_directory_path(descriptor, path, sizeof path)) < 0 ? NULL : open_listing(path);
    if (directory) directory->descriptor = descriptor;
    return directory;
}

int dirfd(DIR *directory) { return directory->descriptor < 0 ? fail_with(ENOTSUP) : directory->descriptor; }

int closedir(DIR *directory) {
    int result = directory->descriptor < 0 ? 0 : checked(__system_close(directory->descriptor));
    free(directory->entries);
    free(directory);
    return result;
}

/* Old programs skip an entry whose number is zero, so one that cannot be examined gets another. */
static ino_t inode_of(const char *path) {
    struct __system_status status = {0};
    if (__system_link_status(path, &status) == -ENOSYS) __system_status(path, -1, &status);
    return status.inode ? status.inode : -1;
}

struct dirent *readdir(DIR *directory) {
    while (directory->position < directory->length) {
        const char *stored = directory->entries + directory->position, *name = stored + 1;
        int is_repeated = directory->position >= (int)sizeof dots && (!strcmp(name, ".") || !strcmp(name, ".."));
        directory->position += strlen(name) + 2;
        if (is_repeated) continue;
        if (strlen(name) > NAME_MAX) return fail_with(EOVERFLOW), NULL;
        struct dirent *entry = &directory->current;
        *entry = (struct dirent){inode_of(path_of(directory, name)), directory->position, sizeof *entry, *stored};
        strcpy(entry->d_name, name);
        return entry;
    }
    return NULL;
}

void rewinddir(DIR *directory) {
    int result = directory->descriptor < 0 ? -ENOSYS : __system_directory_path(directory->descriptor, directory->path, PATH_MAX);
    if (result == 0) directory->path_length = strlen(strcat(directory->path, "/"));
    directory->length = directory->position = 0;
    if (result == 0 || result == -ENOSYS) list(directory);
}

long telldir(DIR *directory) { return directory->position; }
void seekdir(DIR *directory, long position) { directory->position = position; }
