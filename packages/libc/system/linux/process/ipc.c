/* System V's message queues, semaphores and shared memory. x86-32 has had these calls since Linux 5.1. */
#include "../call.h"
#include <stdarg.h>
#include <stddef.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>

key_t ftok(const char *path, int project) {
    struct stat status;
    return stat(path, &status) < 0 ? -1 : (status.st_ino & 0xffff) | (status.st_dev & 0xff) << 16 | (unsigned)project << 24;
}

int msgget(key_t key, int flags) { return POSIX(msgget, key, flags); }
int msgctl(int queue, int command, struct msqid_ds *status) { return POSIX(msgctl, queue, command, status); }
int msgsnd(int queue, const void *message, size_t size, int flags) { return BLOCKING(msgsnd, queue, message, size, flags); }
ssize_t msgrcv(int queue, void *message, size_t size, long type, int flags) { return BLOCKING(msgrcv, queue, message, size, type, flags); }

int semget(key_t key, int count, int flags) { return POSIX(semget, key, count, flags); }
int semop(int set, struct sembuf *operations, size_t count) { return POSIX(semtimedop, set, operations, count, NULL); }

/* The last argument is a union of an `int` and pointers, which is passed like a `long`. */
int semctl(int set, int index, int command, ...) {
    va_list rest;
    va_start(rest, command);
    long argument = va_arg(rest, long);
    va_end(rest);
    return POSIX(semctl, set, index, command, argument);
}

int shmget(key_t key, size_t size, int flags) { return POSIX(shmget, key, size, flags); }
int shmctl(int segment, int command, struct shmid_ds *status) { return POSIX(shmctl, segment, command, status); }
void *shmat(int segment, const void *address, int flags) { return (void *)POSIX(shmat, segment, address, flags); }
int shmdt(const void *address) { return POSIX(shmdt, address); }
