#ifndef _SYS_MSG_H
#define _SYS_MSG_H

#include <sys/ipc.h>

#define MSG_NOERROR 010000

typedef unsigned long msgqnum_t, msglen_t;

struct msqid_ds {
    struct ipc_perm msg_perm;
    __IPC_TIME(msg_stime);
    __IPC_TIME(msg_rtime);
    __IPC_TIME(msg_ctime);
    unsigned long __bytes;
    msgqnum_t msg_qnum;
    msglen_t msg_qbytes;
    pid_t msg_lspid, msg_lrpid;
    long __reserved[2];
};

int msgget(key_t, int);
int msgctl(int, int, struct msqid_ds *);
int msgsnd(int, const void *, size_t, int);
ssize_t msgrcv(int, void *, size_t, long, int);

#endif
