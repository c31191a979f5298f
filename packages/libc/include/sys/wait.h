#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <bits/wait-status.h>
#include <sys/types.h>

#define WNOHANG 1
#define WUNTRACED 2

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);

#endif
