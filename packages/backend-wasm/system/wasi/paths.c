/*
 * WASI has no working directory and no absolute paths: a path starts at one of the folders that the host opened
 * beforehand. The working directory is taken to be $PWD, or else the root, and a folder named "." stands for it.
 */
#include "wasi.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_FOLDER = 3, LONGEST_PATH = 4096 };

#define READING_RIGHTS (1 << 1 | 1 << 14)
#define WRITING_RIGHTS (1 << 0 | 1 << 6 | 1 << 8 | 1 << 22)

struct place {
    int folder;
    const char *rest;
    char whole[LONGEST_PATH];
};

#define PLACE(place) (place).folder, (place).rest, strlen((place).rest)

static const char *working_directory(void) {
    const char *path = getenv("PWD");
    return path && *path == '/' ? path : "/";
}

/* Finds the folder whose name is the longest start of the path. */
static int locate(const char *path, struct place *place) {
    const char *base = *path == '/' ? "" : working_directory();
    if (!*path) return -ENOENT;
    if (strlen(base) + strlen(path) + 2 > LONGEST_PATH) return -ENAMETOOLONG;
    strcat(strcat(strcpy(place->whole, base), *base ? "/" : ""), path);
    place->rest = NULL;
    size_t description[2];
    for (int folder = FIRST_FOLDER; !__wasi_fd_prestat_get(folder, description); folder++) {
        char given[LONGEST_PATH] = "";
        if (description[1] >= LONGEST_PATH || __wasi_fd_prestat_dir_name(folder, given, description[1])) continue;
        const char *name = strcmp(given, ".") ? given : working_directory();
        size_t length = strlen(name);
        while (length && name[length - 1] == '/') length--;
        const char *rest = place->whole + length;
        if (strncmp(place->whole, name, length) || (*rest && *rest != '/') || (place->rest && rest < place->rest)) continue;
        place->folder = folder;
        place->rest = rest;
    }
    if (!place->rest) return -ENOENT;
    place->rest += strspn(place->rest, "/");
    if (!*place->rest) place->rest = ".";
    return 0;
}

static int open_with(const char *path, int flags, uint64_t unwanted_rights, int modes) {
    struct place place;
    struct wasi_descriptor folder;
    int descriptor, error = locate(path, &place);
    if (!error) error = outcome(__wasi_fd_fdstat_get(place.folder, &folder));
    if (error) return error;
    uint64_t rights = folder.inherited_rights & ~unwanted_rights;
    error = __wasi_path_open(place.folder, WASI_FOLLOW_LINKS, place.rest, strlen(place.rest), flags, rights, rights, modes,
                             &descriptor);
    return error ? outcome(error) : descriptor;
}

int __system_open(const char *path, int flags, int permissions) {
    int creation = (flags & O_CREAT ? WASI_CREATE : 0) | (flags & O_EXCL ? WASI_EXCLUSIVE : 0);
    int unwanted = flags & O_RDWR ? 0 : flags & O_WRONLY ? READING_RIGHTS : WRITING_RIGHTS;
    return open_with(path, creation | (flags & O_TRUNC ? WASI_TRUNCATE : 0), unwanted, flags & O_APPEND ? WASI_APPEND : 0);
}

int __system_status(const char *path, int descriptor, struct __system_status *status) {
    struct place place;
    struct wasi_status found;
    int error = path ? locate(path, &place) : outcome(__wasi_fd_filestat_get(descriptor, &found));
    if (path && !error)
        error = outcome(__wasi_path_filestat_get(place.folder, WASI_FOLLOW_LINKS, place.rest, strlen(place.rest), &found));
    if (error) return error;
    *status = (struct __system_status){
        .mode = found.type == WASI_FILE ? 0100644 : found.type == WASI_DIRECTORY ? 0040755 : 0020644,
        .size = found.size, .inode = found.inode, .device = found.device, .links = found.links,
        .modified = found.modified, .accessed = found.accessed, .changed = found.changed,
    };
    return 0;
}

int __system_remove(const char *path, int is_directory) {
    struct place place;
    int error = locate(path, &place);
    if (error) return error;
    return outcome(is_directory ? __wasi_path_remove_directory(PLACE(place)) : __wasi_path_unlink_file(PLACE(place)));
}

int __system_rename(const char *from, const char *to) {
    struct place source, destination;
    int error = locate(from, &source);
    if (!error) error = locate(to, &destination);
    return error ? error : outcome(__wasi_path_rename(PLACE(source), PLACE(destination)));
}

int __system_make_directory(const char *path, int permissions) {
    struct place place;
    int error = locate(path, &place);
    return error ? error : outcome(__wasi_path_create_directory(PLACE(place)));
}

/* Takes one entry from each call, which is slow but has no entry cut in two to deal with. */
int __system_list_directory(const char *path, char *entries, int capacity) {
    int folder = open_with(path, WASI_ONLY_DIRECTORY, WRITING_RIGHTS, 0), length = 0, error;
    if (folder < 0) return folder;
    struct {
        struct wasi_entry head;
        char name[256];
    } entry = {0};
    size_t size;
    while (!(error = __wasi_fd_readdir(folder, &entry, sizeof entry, entry.head.next, &size)) && size) {
        int start = length;
        length += entry.head.name_length + 2;
        if (length > capacity) continue;
        entries[start] = entry.head.type == WASI_DIRECTORY ? 4 : entry.head.type == WASI_FILE ? 8 : 0;
        memcpy(entries + start + 1, entry.name, entry.head.name_length);
        entries[length - 1] = 0;
    }
    __wasi_fd_close(folder);
    return error ? outcome(error) : length;
}

int __system_working_directory(char *path, int capacity) {
    if (strlen(working_directory()) >= capacity) return -ERANGE;
    strcpy(path, working_directory());
    return 0;
}
