#ifndef _SYS_SEM_H
#define _SYS_SEM_H

#include <sys/ipc.h>

#define SEM_UNDO 0x1000
#define GETPID 11
#define GETVAL 12
#define GETALL 13
#define GETNCNT 14
#define GETZCNT 15
#define SETVAL 16
#define SETALL 17

struct semid_ds {
    struct ipc_perm sem_perm;
#ifdef __x86_64__
    time_t sem_otime, __unused, sem_ctime, __also_unused;
#else
    __IPC_TIME(sem_otime);
    __IPC_TIME(sem_ctime);
#endif
    unsigned long sem_nsems;
    long __reserved[2];
};

struct sembuf { unsigned short sem_num; short sem_op, sem_flg; };

int semget(key_t, int, int);
int semctl(int, int, int, ...);
int semop(int, struct sembuf *, size_t);

#endif
