#ifndef _SYS_SYSCALL_H
#define _SYS_SYSCALL_H

#include <bits/syscalls.h>

/* The same numbers as __NR_read and so on. */
#if __has_include(<asm/unistd.h>)
#include <asm/unistd.h>
#endif

#endif
