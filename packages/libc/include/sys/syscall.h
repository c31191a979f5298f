#ifndef _SYS_SYSCALL_H
#define _SYS_SYSCALL_H

#include <bits/syscalls.h>

#endif
