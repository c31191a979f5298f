/* The calls and records of WASI preview 1 that the system layer uses. Each call returns 0 or an error number. */
#include "../system.h"
#include <errno.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

enum { WASI_BLOCK_DEVICE = 1, WASI_TERMINAL, WASI_DIRECTORY, WASI_FILE, WASI_DATAGRAMS, WASI_SOCKET, WASI_LINK };
enum { WASI_CREATE = 1, WASI_ONLY_DIRECTORY = 2, WASI_EXCLUSIVE = 4, WASI_TRUNCATE = 8 };
enum { WASI_APPEND = 1, WASI_SYNCHRONIZE = 16 };
enum { WASI_SET_ACCESSED = 1, WASI_SET_MODIFIED = 4 };
enum { WASI_ON_CLOCK, WASI_ON_READABLE };
enum { WASI_RIGHT_TO_SEEK = 4 };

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

/* `subject` is a clock or a handle. */
struct wasi_subscription {
    uint64_t label, kind, subject, timeout, precision, flags;
};

struct wasi_event {
    uint64_t label;
    uint16_t error;
    uint8_t kind;
    uint64_t available, flags;
};

_Noreturn void __wasi_proc_exit(int status);
int __wasi_clock_time_get(int clock, uint64_t precision, long long *result);
int __wasi_random_get(void *buffer, size_t size);
int __wasi_poll_oneoff(const struct wasi_subscription *wanted, struct wasi_event *events, size_t count, size_t *result);
int __wasi_fd_read(int handle, const struct wasi_buffer *buffers, size_t count, int *result);
int __wasi_fd_write(int handle, const struct wasi_buffer *buffers, size_t count, int *result);
int __wasi_fd_seek(int handle, long long offset, int origin, long long *result);
int __wasi_fd_close(int handle);
int __wasi_fd_sync(int handle);
int __wasi_fd_advise(int handle, uint64_t offset, uint64_t length, int advice);
int __wasi_fd_fdstat_get(int handle, struct wasi_descriptor *result);
int __wasi_fd_fdstat_set_flags(int handle, int flags);
int __wasi_fd_filestat_get(int handle, struct wasi_status *result);
int __wasi_fd_filestat_set_size(int handle, long long size);
int __wasi_fd_filestat_set_times(int handle, uint64_t accessed, uint64_t modified, int which);
int __wasi_fd_prestat_get(int handle, size_t kind_and_length[2]);
int __wasi_fd_prestat_dir_name(int handle, char *name, size_t length);
int __wasi_fd_readdir(int handle, void *entries, size_t room, uint64_t first, size_t *result);
int __wasi_path_open(int folder, int lookup, const char *path, size_t length, int flags, uint64_t rights,
                     uint64_t inherited_rights, int modes, int *result);
int __wasi_path_filestat_get(int folder, int lookup, const char *path, size_t length, struct wasi_status *result);
int __wasi_path_filestat_set_times(int folder, int lookup, const char *path, size_t length, uint64_t accessed,
                                   uint64_t modified, int which);
int __wasi_path_create_directory(int folder, const char *path, size_t length);
int __wasi_path_remove_directory(int folder, const char *path, size_t length);
int __wasi_path_unlink_file(int folder, const char *path, size_t length);
int __wasi_path_rename(int folder, const char *from, size_t from_length, int to_folder, const char *to, size_t to_length);
int __wasi_path_link(int folder, int lookup, const char *from, size_t from_length, int to_folder, const char *to, size_t to_length);
int __wasi_path_symlink(const char *target, size_t target_length, int folder, const char *path, size_t length);
int __wasi_path_readlink(int folder, const char *path, size_t length, char *text, size_t room, int *result);

/* `memory.grow`: the old size in pages, or -1. */
int __wasm_grow_memory(size_t pages);

/* Gives zero, or WASI's error as the system layer reports it. */
int __wasm_outcome(int error);
#define WASI(call, ...) __wasm_outcome(__wasi_##call(__VA_ARGS__))

/* What WASI lacks. src/run/extension.ts describes each request. */
enum request { ASK_CREATION_MASK, SET_NEXT_PERMISSIONS, ASK_MODE, SET_PERMISSIONS, ASK_ACCESS, LOCK, LOCK_FILE, ASK_PATH };

/* Gives the answer or a negated error number, which is ENOSYS on an engine that has only WASI. */
int __wasm_request(enum request request, int handle, const void *subject, size_t size, int detail);

/*
 * WASI's descriptors are called handles here. The program's descriptors are numbers of their own that refer to handles,
 * since WASI cannot duplicate one, and need not give the lowest that is free.
 */
enum { NO_HANDLE = -1 };

int __wasm_handle_of(int descriptor);

/* Gives a new descriptor for the handle, or closes the handle and gives an error. `path` is kept for a directory. */
int __wasm_adopt_handle(int handle, int flags, const char *path);

/* A path from a folder or, if `rest` is null, the open file that `folder` is the handle of. */
struct place {
    int folder;
    const char *rest;
    size_t length;
    /* Whether the path that was given ended in a slash, or in "." or "..". */
    int needs_directory, ends_in_dots;
    int link_count;
    /* The absolute path, without dots or a final slash. */
    char whole[PATH_MAX];
};

#define PLACE(place) (place).folder, (place).rest, (place).length
/* The engine is never asked to follow a final link. */
#define PLACE_AND_LOOKUP(place) (place).folder, 0, (place).rest, (place).length

/* What becomes of a final link. STOP_AT_LINK follows it only if a slash comes after it, and ENTRY not even then. */
enum lookup { FOLLOW, STOP_AT_LINK, ENTRY };

/* Finds `path` or, when that is null, the file that is open as `descriptor`. */
int __wasm_locate(const char *path, int descriptor, enum lookup, struct place *);

/* WASI's type of the entry itself, or an error. */
int __wasm_type_at(const struct place *);

/* Takes `open`'s flags. */
int __wasm_open_handle(const struct place *, int flags);

/*
 * Makes sure that `path` leads to an open directory, which may have been renamed. Where the engine cannot tell the new
 * name this fails, since another directory may have taken the old one.
 */
int __wasm_track_directory(int handle, char path[PATH_MAX]);
