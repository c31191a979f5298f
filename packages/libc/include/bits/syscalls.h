/* Linux's system call numbers, which differ from processor to processor. */
#if defined __x86_64__
#include <bits/syscalls-x86-64.h>
#elif defined __i386__
#include <bits/syscalls-x86-32.h>
#else
#error "this target makes no Linux system calls"
#endif
