#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <bits/wait-status.h>
#include <signal.h>
#include <sys/types.h>

#define WSTOPPED 2
#define WEXITED 4
#define WCONTINUED 8
#define WNOWAIT 0x1000000

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);

#if defined __linux__ && defined __POSIX_VISIBLE
typedef enum { P_ALL, P_PID, P_PGID } idtype_t;
struct rusage;

int waitid(idtype_t, id_t, siginfo_t *, int);
pid_t wait3(int *, int, struct rusage *);
pid_t wait4(pid_t, int *, int, struct rusage *);
#endif

#endif
