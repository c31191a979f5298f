/* The kernel's directory records are `struct dirent`s cut short after the name, so they are handed out in place. */
#include "../call.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_SIZE = 8192 };

struct __dirstream {
    int descriptor;
    /* The part of the buffer that is yet to be handed out. */
    int next, end;
    /* The kernel's position of the next entry. */
    off_t position;
    /* A program may copy a whole `struct dirent` from the last record. */
    _Alignas(struct dirent) char buffer[BUFFER_SIZE + sizeof(struct dirent)];
};

static DIR *stream_for(int descriptor) {
    DIR *directory = malloc(sizeof *directory);
    if (!directory) return NULL;
    directory->descriptor = descriptor;
    directory->position = directory->next = directory->end = 0;
    return directory;
}

DIR *opendir(const char *path) {
    int descriptor = checked(__open_file(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0));
    if (descriptor < 0) return NULL;
    DIR *directory = stream_for(descriptor);
    if (!directory) __system_close(descriptor);
    return directory;
}

DIR *fdopendir(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) < 0) return NULL;
    if (!S_ISDIR(status.st_mode)) return fail_with(ENOTDIR), NULL;
    LINUX(fcntl, descriptor, F_SETFD, FD_CLOEXEC);
    return stream_for(descriptor);
}

int closedir(DIR *directory) {
    int result = __system_close(directory->descriptor);
    free(directory);
    return checked(result);
}

struct dirent *readdir(DIR *directory) {
    if (directory->next == directory->end) {
        int size = LINUX(getdents64, directory->descriptor, directory->buffer, BUFFER_SIZE);
        /* A directory that has been removed is merely empty. */
        if (size < 0 && size != -ENOENT) errno = -size;
        if (size <= 0) return NULL;
        directory->next = 0;
        directory->end = size;
    }
    struct dirent *entry = (struct dirent *)(directory->buffer + directory->next);
    directory->next += entry->d_reclen;
    directory->position = entry->d_off;
    return entry;
}

void seekdir(DIR *directory, long position) {
    __system_seek(directory->descriptor, directory->position = position, SEEK_SET);
    directory->next = directory->end = 0;
}

void rewinddir(DIR *directory) { seekdir(directory, 0); }
long telldir(DIR *directory) { return directory->position; }
int dirfd(DIR *directory) { return directory->descriptor; }
