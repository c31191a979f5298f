/* A directory is listed whole when it is opened or rewound. */
#include "../process/result.h"
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

struct __directory {
    char *entries;
    int length, position;
    struct dirent current;
    /* The path and a slash, with room for an entry's name. */
    size_t path_length;
    char path[];
};

static int list(DIR *directory) {
    directory->length = directory->position = 0;
    directory->path[directory->path_length] = 0;
    for (int capacity = 4096;;) {
        char *larger = realloc(directory->entries, capacity);
        if (!larger) return -1;
        int length = checked(__system_list_directory(directory->path, directory->entries = larger, capacity));
        if (length < 0) return -1;
        if (length <= capacity) return directory->length = length;
        capacity = length;
    }
}

int closedir(DIR *directory) {
    free(directory->entries);
    free(directory);
    return 0;
}

DIR *opendir(const char *path) {
    if (!*path) return fail_with(ENOENT), NULL;
    DIR *directory = calloc(1, sizeof *directory + strlen(path) + 1 + sizeof directory->current.d_name);
    if (!directory) return NULL;
    directory->path_length = strlen(strcat(strcpy(directory->path, path), "/"));
    if (list(directory) >= 0) return directory;
    closedir(directory);
    return NULL;
}

void rewinddir(DIR *directory) { list(directory); }

struct dirent *readdir(DIR *directory) {
    if (directory->position == directory->length) return NULL;
    const char *stored = directory->entries + directory->position;
    directory->position += strlen(stored + 1) + 2;
    struct dirent *entry = &directory->current;
    entry->d_off = directory->position;
    entry->d_reclen = sizeof *entry;
    entry->d_type = *stored;
    strncpy(entry->d_name, stored + 1, sizeof entry->d_name - 1);
    strcpy(directory->path + directory->path_length, entry->d_name);
    /* Old programs skip an entry whose number is zero, so a broken link gets another. */
    struct __system_status status = {.inode = -1};
    __system_status(directory->path, -1, &status);
    entry->d_ino = status.inode;
    return entry;
}
