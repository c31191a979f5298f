/* The calls and records of WASI preview 1 that the system layer uses. Each call returns 0 or an error number. */
#include "../system.h"
#include <errno.h>
#include <stddef.h>
#include <stdint.h>

enum { WASI_TERMINAL = 2, WASI_DIRECTORY, WASI_FILE };
enum { WASI_CREATE = 1, WASI_ONLY_DIRECTORY = 2, WASI_EXCLUSIVE = 4, WASI_TRUNCATE = 8 };
enum { WASI_APPEND = 1, WASI_FOLLOW_LINKS = 1 };

struct wasi_buffer {
    const void *start;
    size_t size;
};

struct wasi_descriptor {
    uint8_t type;
    uint16_t flags;
    uint64_t rights, inherited_rights;
};

struct wasi_status {
    uint64_t device, inode;
    uint8_t type;
    uint64_t links, size, accessed, modified, changed;
};

struct wasi_entry {
    uint64_t next, inode;
    uint32_t name_length;
    uint8_t type;
};

_Noreturn void __wasi_proc_exit(int status);
int __wasi_clock_time_get(int clock, uint64_t precision, long long *result);
int __wasi_poll_oneoff(const void *requests, void *events, size_t count, size_t *result);
int __wasi_fd_read(int descriptor, const struct wasi_buffer *buffers, size_t count, int *result);
int __wasi_fd_write(int descriptor, const struct wasi_buffer *buffers, size_t count, int *result);
int __wasi_fd_seek(int descriptor, long long offset, int origin, long long *result);
int __wasi_fd_close(int descriptor);
int __wasi_fd_sync(int descriptor);
int __wasi_fd_fdstat_get(int descriptor, struct wasi_descriptor *result);
int __wasi_fd_filestat_get(int descriptor, struct wasi_status *result);
int __wasi_fd_filestat_set_size(int descriptor, long long size);
int __wasi_fd_prestat_get(int descriptor, size_t kind_and_length[2]);
int __wasi_fd_prestat_dir_name(int descriptor, char *name, size_t length);
int __wasi_fd_readdir(int descriptor, void *entries, size_t room, uint64_t first, size_t *result);
int __wasi_path_open(int folder, int lookup, const char *path, size_t length, int flags, uint64_t rights,
                     uint64_t inherited_rights, int modes, int *result);
int __wasi_path_filestat_get(int folder, int lookup, const char *path, size_t length, struct wasi_status *result);
int __wasi_path_create_directory(int folder, const char *path, size_t length);
int __wasi_path_remove_directory(int folder, const char *path, size_t length);
int __wasi_path_unlink_file(int folder, const char *path, size_t length);
int __wasi_path_rename(int folder, const char *from, size_t from_length, int to_folder, const char *to, size_t to_length);

/* `memory.grow`: the old size in pages, or -1. */
int __wasm_grow_memory(size_t pages);

/* Zero, or WASI's error as the system layer reports it. */
static inline int outcome(int error) {
    static const unsigned char numbers[] = {
        [2] = EACCES,        [6] = EAGAIN,  [8] = EBADF,   [20] = EEXIST, [28] = EINVAL,  [31] = EISDIR,
        [32] = ELOOP,        [33] = EMFILE, [37] = ENAMETOOLONG, [44] = ENOENT, [51] = ENOSPC, [52] = ENOSYS,
        [54] = ENOTDIR,      [55] = ENOTEMPTY, [63] = EPERM, [64] = EPIPE, [69] = EROFS,  [70] = ESPIPE,
        [76] = EBADF, /* a right that the descriptor lacks */
    };
    return !error ? 0 : error < sizeof numbers && numbers[error] ? -numbers[error] : -EIO;
}
