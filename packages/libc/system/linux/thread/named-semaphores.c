/* A named semaphore is a mapped file of shared memory. Opening it again in one process must give the same address. */
#include "../call.h"
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PREFIX "/dev/shm/sem."

typedef char semaphore_path[sizeof PREFIX + NAME_MAX];

static struct opened {
    struct opened *next;
    sem_t *semaphore;
    ino_t inode;
    int count;
} *opened;

static struct lock opened_lock;

static int locate(const char *name, semaphore_path path) {
    name += strspn(name, "/");
    if (!*name || strchr(name, '/')) return fail_with(EINVAL);
    return snprintf(path, sizeof(semaphore_path), PREFIX "%s", name) < sizeof(semaphore_path) ? 0 : fail_with(ENAMETOOLONG);
}

/* The file gets its name only once it is filled, so that nobody opens it half made. */
static int create(const char *path, mode_t mode, unsigned value) {
    char draft[] = PREFIX "XXXXXX";
    sem_t initial;
    if (sem_init(&initial, 1, value) < 0 || !*mktemp(draft)) return -1;
    int file = open(draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0) return -1;
    if (write(file, &initial, sizeof initial) != sizeof initial || link(draft, path) < 0) __system_close(file), file = -1;
    __system_remove(draft, 0);
    return file;
}

static sem_t *attach(int file) {
    UNDER_LOCK(&opened_lock, attach(file));
    struct stat status;
    if (fstat(file, &status) < 0) return SEM_FAILED;
    for (struct opened *each = opened; each; each = each->next) {
        if (each->inode == status.st_ino) return each->count++, each->semaphore;
    }
    struct opened *entry = malloc(sizeof *entry);
    sem_t *semaphore = entry ? mmap(NULL, sizeof *semaphore, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (semaphore == MAP_FAILED) return free(entry), SEM_FAILED;
    *entry = (struct opened){opened, semaphore, status.st_ino, 1};
    opened = entry;
    return semaphore;
}

sem_t *sem_open(const char *name, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    unsigned value = flags & O_CREAT ? va_arg(rest, unsigned) : 0;
    va_end(rest);
    semaphore_path path;
    if (locate(name, path) < 0) return SEM_FAILED;
    int is_exclusive = flags & O_CREAT && flags & O_EXCL, file;
    do {
        file = is_exclusive ? fail_with(ENOENT) : open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
        if (file < 0 && errno == ENOENT && flags & O_CREAT) file = create(path, mode, value);
    } while (file < 0 && errno == EEXIST && !is_exclusive);
    if (file < 0) return SEM_FAILED;
    sem_t *semaphore = attach(file);
    __system_close(file);
    return semaphore;
}

int sem_close(sem_t *semaphore) {
    UNDER_LOCK(&opened_lock, sem_close(semaphore));
    struct opened **link = &opened, *entry;
    while ((entry = *link) && entry->semaphore != semaphore) link = &entry->next;
    if (!entry) return fail_with(EINVAL);
    if (--entry->count) return 0;
    *link = entry->next;
    free(entry);
    return munmap(semaphore, sizeof *semaphore);
}

int sem_unlink(const char *name) {
    semaphore_path path;
    return locate(name, path) < 0 ? -1 : unlink(path);
}
