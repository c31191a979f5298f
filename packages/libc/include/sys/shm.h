#ifndef _SYS_SHM_H
#define _SYS_SHM_H

#include <sys/ipc.h>

#define SHM_R 0400
#define SHM_W 0200
#define SHM_RDONLY 010000
#define SHM_RND 020000
#define SHMLBA 4096

typedef unsigned long shmatt_t;

struct shmid_ds {
    struct ipc_perm shm_perm;
    size_t shm_segsz;
    __IPC_TIME(shm_atime);
    __IPC_TIME(shm_dtime);
    __IPC_TIME(shm_ctime);
    pid_t shm_cpid, shm_lpid;
    shmatt_t shm_nattch;
    long __reserved[2];
};

int shmget(key_t, size_t, int);
int shmctl(int, int, struct shmid_ds *);
void *shmat(int, const void *, int);
int shmdt(const void *);

#endif
