/*
 * Finding what a path names.
 *
 * WASI has no working directory and no absolute paths: a path starts at one of the folders that the host opened
 * beforehand. The program is taken to start in $PWD, or else at the root, and a folder named "." stands for that place.
 *
 * Some engines, Node's among them, tidy a path as text. They would take "file/." and "file/" for the file, and
 * "link/../name" for "name". So dots, a final slash and a final link are all resolved here, and no engine sees them.
 */
#include "wasi.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_FOLDER = 3, MOST_LINKS = 40 };

static const char *first_directory(void) {
    static char path[PATH_MAX];
    const char *given = *path ? NULL : getenv("PWD");
    if (!*path) strcpy(path, given && *given == '/' && strlen(given) < PATH_MAX ? given : "/");
    return path;
}

/* Picks the folder whose name is the longest start of the whole path. */
static int pick_folder(struct place *place) {
    size_t description[2];
    char given[PATH_MAX];
    place->rest = NULL;
    for (int folder = FIRST_FOLDER; !__wasi_fd_prestat_get(folder, description); folder++) {
        if (description[1] >= PATH_MAX || __wasi_fd_prestat_dir_name(folder, given, description[1])) continue;
        given[description[1]] = 0;
        const char *name = strcmp(given, ".") ? given : first_directory();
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
    place->length = strlen(place->rest);
    return 0;
}

int __wasm_type_at(const struct place *place) {
    struct wasi_status found;
    return WASI(path_filestat_get, PLACE_AND_LOOKUP(*place), &found) ?: found.type;
}

static int follow_links(struct place *place);

/* Checks that the path so far leads to a directory. Its last part is then no link, so ".." may drop that part. */
static int reach_directory(struct place *place) {
    int needs_directory = place->needs_directory;
    int type = !*place->whole ? WASI_DIRECTORY : pick_folder(place) ?: follow_links(place) ?: __wasm_type_at(place);
    place->needs_directory = needs_directory;
    return type < 0 ? type : type == WASI_DIRECTORY ? 0 : -ENOTDIR;
}

/* Goes along `path` from the directory in `whole`, where the root is the empty text. */
static int walk(struct place *place, const char *path) {
    char *whole = place->whole;
    if (*path == '/') *whole = 0;
    place->needs_directory |= path[strlen(path) - 1] == '/';
    for (size_t length; (length = strcspn(path += strspn(path, "/"), "/")); path += length) {
        int is_dots = length <= 2 && strspn(path, ".") == length;
        if (is_dots) {
            int error = reach_directory(place);
            if (error) return error;
            if (length == 2 && *whole) *strrchr(whole, '/') = 0;
        } else {
            if (strlen(whole) + length + 2 > PATH_MAX) return -ENAMETOOLONG;
            strncat(strcat(whole, "/"), path, length);
        }
        place->ends_in_dots = is_dots;
    }
    return pick_folder(place);
}

static int follow_links(struct place *place) {
    int type;
    while ((type = __wasm_type_at(place)) == WASI_LINK) {
        char target[PATH_MAX];
        if (++place->link_count > MOST_LINKS) return -ELOOP;
        int length, error = WASI(path_readlink, PLACE(*place), target, sizeof target - 1, &length);
        if (error) return error;
        target[length] = 0;
        *strrchr(place->whole, '/') = 0;
        if ((error = *target ? walk(place, target) : -ENOENT)) return error;
    }
    return place->needs_directory && type >= 0 && type != WASI_DIRECTORY ? -ENOTDIR : 0;
}

int __wasm_locate(const char *path, int descriptor, enum lookup lookup, struct place *place) {
    place->rest = NULL;
    place->length = place->needs_directory = place->ends_in_dots = place->link_count = 0;
    if (!path) return (place->folder = __wasm_handle_of(descriptor)) == NO_HANDLE ? -EBADF : 0;
    if (!*path) return -ENOENT;
    int error = *path == '/' ? 0 : __system_working_directory(place->whole, PATH_MAX);
    if (*path != '/' && !error && !place->whole[1]) *place->whole = 0;
    if ((error = error ?: walk(place, path))) return error;
    return lookup == FOLLOW || (lookup == STOP_AT_LINK && place->needs_directory) ? follow_links(place) : 0;
}

/* Directories that are in use */

int __wasm_track_directory(int handle, char path[PATH_MAX]) {
    struct wasi_status held, named;
    struct place place;
    if (__wasi_fd_filestat_get(handle, &held)) return 0;
    if (!__wasm_locate(path, -1, FOLLOW, &place) && !__wasi_path_filestat_get(PLACE_AND_LOOKUP(place), &named) &&
        named.inode == held.inode && named.device == held.device) return 0;
    return __wasm_request(ASK_PATH, handle, path, PATH_MAX, 0) < 0 ? -ENOENT : 0;
}

/* Empty until it is first needed. It has a handle unless the program may not read it. */
static char working_path[PATH_MAX];
static int working_handle = NO_HANDLE;

static void enter(const char *path) {
    struct place place;
    if (working_handle >= 0) __wasi_fd_close(working_handle);
    strcpy(working_path, path);
    working_handle = __wasm_locate(path, -1, FOLLOW, &place) ?: __wasm_open_handle(&place, O_RDONLY | O_DIRECTORY);
}

int __system_working_directory(char *path, int capacity) {
    if (!*working_path) enter(first_directory());
    int error = working_handle < 0 ? 0 : __wasm_track_directory(working_handle, working_path);
    return error ?: strlen(working_path) >= capacity ? -ERANGE : (strcpy(path, working_path), 0);
}

int __system_change_directory(const char *path) {
    struct __system_status status;
    char resolved[PATH_MAX];
    int error = __system_status(path, -1, &status);
    if (!error) error = !S_ISDIR(status.mode) ? -ENOTDIR : __system_access(path, X_OK);
    if (!error && !realpath(path, resolved)) error = -errno;
    if (!error) enter(resolved);
    return error;
}
