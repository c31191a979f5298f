/* The calls on paths. */
#include "wasi.h"
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define READING_RIGHTS (1 << 1 | 1 << 14)
#define WRITING_RIGHTS (1 << 0 | 1 << 6 | 1 << 8 | 1 << 22)

/* Declares a place, or returns from the function if there is none. */
#define LOCATE(name, path, descriptor, lookup)                         \
    struct place name;                                                 \
    int name##_error = __wasm_locate(path, descriptor, lookup, &name); \
    if (name##_error) return name##_error

/* Status */

/* The values are those of `d_type`, which are also a mode's bits from 12 up. */
static int kind_of(int type) {
    static const char kinds[] = {DT_UNKNOWN, DT_BLK, DT_CHR, DT_DIR, DT_REG, DT_SOCK, DT_SOCK, DT_LNK};
    return type < sizeof kinds ? kinds[type] : DT_UNKNOWN;
}

static int describe(const char *path, int descriptor, int follows, struct __system_status *status) {
    struct wasi_status found;
    LOCATE(place, path, descriptor, follows ? FOLLOW : STOP_AT_LINK);
    int error = path ? WASI(path_filestat_get, PLACE_AND_LOOKUP(place), &found) : WASI(fd_filestat_get, place.folder, &found);
    if (error) return error;
    /* WASI tells no permissions and no owner, and has no type for a pipe. An invented mode would be given to copies. */
    int mode = __wasm_request(ASK_MODE, PLACE(place), 0), kind = kind_of(found.type);
    if (mode < 0) mode = DTTOIF(kind ? kind : DT_FIFO);
    *status = (struct __system_status){
        .mode = mode, .size = found.size, .inode = found.inode, .device = found.device, .links = found.links,
        .user = getuid(), .group = getgid(), .modified = found.modified, .accessed = found.accessed, .changed = found.changed,
    };
    return 0;
}

int __system_status(const char *path, int descriptor, struct __system_status *status) { return describe(path, descriptor, 1, status); }
int __system_link_status(const char *path, struct __system_status *status) { return describe(path, -1, 0, status); }

/* Making and opening */

static int creation_mask = -1;

static int current_mask(void) {
    if (creation_mask < 0) creation_mask = __wasm_request(ASK_CREATION_MASK, NO_HANDLE, NULL, 0, 0);
    return creation_mask < 0 ? creation_mask = 022 : creation_mask;
}

int __system_set_creation_mask(int mask) {
    int previous = current_mask();
    creation_mask = mask;
    return previous;
}

/* Says whether the next file can be made. With WASI alone everybody could read it, so a private one cannot. */
static int prepare_permissions(int permissions) {
    enum { READ_BY_OTHERS = 044 };
    permissions &= ~current_mask();
    return __wasm_request(SET_NEXT_PERMISSIONS, NO_HANDLE, NULL, 0, permissions) == 0 || (permissions & READ_BY_OTHERS) == READ_BY_OTHERS;
}

int __wasm_open_handle(const struct place *place, int flags) {
    struct wasi_descriptor folder;
    int handle, error = WASI(fd_fdstat_get, place->folder, &folder);
    if (error) return error;
    uint64_t rights = folder.inherited_rights & ~(uint64_t)(flags & O_RDWR ? 0 : flags & O_WRONLY ? READING_RIGHTS : WRITING_RIGHTS);
    int creation = (flags & O_CREAT ? WASI_CREATE : 0) | (flags & O_EXCL ? WASI_EXCLUSIVE : 0) |
                   (flags & O_TRUNC ? WASI_TRUNCATE : 0) | (flags & O_DIRECTORY ? WASI_ONLY_DIRECTORY : 0);
    int modes = (flags & O_APPEND ? WASI_APPEND : 0) | (flags & O_DSYNC ? WASI_SYNCHRONIZE : 0);
    error = WASI(path_open, PLACE_AND_LOOKUP(*place), creation, rights, rights, modes, &handle);
    return error ? error : handle;
}

int __system_open(const char *path, int flags, int permissions) {
    int is_exclusive = flags & O_CREAT && flags & O_EXCL;
    if (flags & O_CREAT && *path && path[strlen(path) - 1] == '/') return -EISDIR;
    LOCATE(place, path, -1, flags & O_NOFOLLOW || is_exclusive ? STOP_AT_LINK : FOLLOW);
    if (flags & O_CREAT && place.needs_directory) return -EISDIR;
    int may_create = !(flags & O_CREAT) || prepare_permissions(permissions);
    /* Not every engine refuses a link by itself. */
    if (flags & O_NOFOLLOW && !is_exclusive && __wasm_type_at(&place) == WASI_LINK) return flags & O_DIRECTORY ? -ENOTDIR : -ELOOP;
    if (is_exclusive && __wasm_type_at(&place) >= 0) return -EEXIST;
    if (is_exclusive && !may_create) return -ENOTSUP;
    int handle = __wasm_open_handle(&place, may_create ? flags : flags & ~O_CREAT);
    if (handle == -ENOENT && !may_create) return -ENOTSUP;
    return handle < 0 ? handle : __wasm_adopt_handle(handle, flags & (O_ACCMODE | O_APPEND), *place.whole ? place.whole : "/");
}

int __system_make_directory(const char *path, int permissions) {
    LOCATE(place, path, -1, ENTRY);
    if (!prepare_permissions(permissions)) return __wasm_type_at(&place) < 0 ? -ENOTSUP : -EEXIST;
    return WASI(path_create_directory, PLACE(place));
}

int __system_make_link(const char *target, const char *path, int is_symbolic) {
    LOCATE(place, path, -1, ENTRY);
    if (place.needs_directory) return __wasm_type_at(&place) < 0 ? -ENOENT : -EEXIST;
    if (is_symbolic) return *target ? WASI(path_symlink, target, strlen(target), PLACE(place)) : -ENOENT;
    LOCATE(source, target, -1, STOP_AT_LINK);
    return WASI(path_link, PLACE_AND_LOOKUP(source), PLACE(place));
}

/* Names */

int __system_remove(const char *path, int is_directory) {
    LOCATE(place, path, -1, ENTRY);
    int type = __wasm_type_at(&place);
    if (type < 0) return type;
    if (type != WASI_DIRECTORY) return is_directory || place.needs_directory ? -ENOTDIR : WASI(path_unlink_file, PLACE(place));
    return !is_directory ? -EISDIR : place.ends_in_dots ? -EINVAL : WASI(path_remove_directory, PLACE(place));
}

int __system_rename(const char *from, const char *to) {
    /* The working directory is held from its first use, which must come before it can lose its name. */
    __system_working_directory(NULL, 0);
    LOCATE(source, from, -1, ENTRY);
    LOCATE(destination, to, -1, ENTRY);
    if (source.ends_in_dots || destination.ends_in_dots) return -EBUSY;
    int type = source.needs_directory || destination.needs_directory ? __wasm_type_at(&source) : WASI_DIRECTORY;
    return type < 0 ? type : type != WASI_DIRECTORY ? -ENOTDIR : WASI(path_rename, PLACE(source), PLACE(destination));
}

/* Engines differ in whether they cut a long text or refuse, and in whether they count a zero after it. */
int __system_read_link(const char *path, char *text, int capacity) {
    LOCATE(place, path, -1, STOP_AT_LINK);
    char whole[PATH_MAX];
    int length, error = WASI(path_readlink, PLACE(place), whole, sizeof whole, &length);
    if (error) return error;
    length = strnlen(whole, length < capacity ? length : capacity);
    memcpy(text, whole, length);
    return length;
}

int __system_list_directory(const char *path, char *entries, int capacity) {
    LOCATE(place, path, -1, FOLLOW);
    int folder = __wasm_open_handle(&place, O_RDONLY | O_DIRECTORY), length = 0, error;
    if (folder < 0) return folder;
    char batch[8192];
    struct wasi_entry head = {0};
    for (size_t size = sizeof batch; size == sizeof batch && !(error = WASI(fd_readdir, folder, batch, sizeof batch, head.next, &size));) {
        /* The last entry of a full batch may be cut. The next batch starts with it again. */
        for (size_t at = 0; at + sizeof head <= size; at += sizeof head + head.name_length) {
            struct wasi_entry next;
            memcpy(&next, batch + at, sizeof next);
            if (at + sizeof next + next.name_length > size) break;
            head = next;
            char *entry = entries + length;
            if ((length += head.name_length + 2) > capacity) continue;
            entry[0] = kind_of(head.type);
            entry[1 + head.name_length] = 0;
            memcpy(entry + 1, batch + at + sizeof head, head.name_length);
        }
    }
    __wasi_fd_close(folder);
    return error ? error : length;
}

/* Attributes */

/* With WASI alone, the way to know is to try. Nothing but a directory can be executed there. */
int __system_access(const char *path, int uses) {
    LOCATE(place, path, -1, FOLLOW);
    struct wasi_status found;
    int result = __wasm_request(ASK_ACCESS, PLACE(place), uses);
    if (result != -ENOSYS) return result;
    if ((result = WASI(path_filestat_get, PLACE_AND_LOOKUP(place), &found)) || found.type == WASI_DIRECTORY) return result;
    if (uses & X_OK) return -EACCES;
    if (!uses || found.type != WASI_FILE) return 0;
    int handle = __wasm_open_handle(&place, uses == R_OK ? O_RDONLY : uses == W_OK ? O_WRONLY : O_RDWR);
    return handle < 0 ? handle : WASI(fd_close, handle);
}

int __system_set_permissions(const char *path, int descriptor, int permissions) {
    LOCATE(place, path, descriptor, FOLLOW);
    return __wasm_request(SET_PERMISSIONS, PLACE(place), permissions);
}

/* Every file is taken to be the program's own, and cannot be given away. */
int __system_set_owner(const char *path, int descriptor, int follows_link, int user, int group) {
    struct __system_status status;
    int error = describe(path, descriptor, follows_link, &status);
    return error ? error : (user == -1 || user == status.user) && (group == -1 || group == status.group) ? 0 : -EPERM;
}

int __system_set_times(const char *path, int descriptor, int follows_link, long long accessed, long long modified) {
    LOCATE(place, path, descriptor, follows_link ? FOLLOW : STOP_AT_LINK);
    int which = (accessed == SYSTEM_TIME_UNCHANGED ? 0 : WASI_SET_ACCESSED) | (modified == SYSTEM_TIME_UNCHANGED ? 0 : WASI_SET_MODIFIED);
    if (!(which & WASI_SET_ACCESSED)) accessed = 0;
    if (!(which & WASI_SET_MODIFIED)) modified = 0;
    if (accessed < 0 || modified < 0) return -EOVERFLOW;
    if (!path) return WASI(fd_filestat_set_times, place.folder, accessed, modified, which);
    return WASI(path_filestat_set_times, PLACE_AND_LOOKUP(place), accessed, modified, which);
}
