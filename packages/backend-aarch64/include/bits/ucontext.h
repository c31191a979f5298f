/* What a signal interrupted: the third argument of a handler with SA_SIGINFO. */
#ifndef _BITS_UCONTEXT_H
#define _BITS_UCONTEXT_H

typedef struct {
    unsigned long long fault_address, regs[31], sp, pc, pstate;
    /* Records of the other registers, such as the vectors. */
    __attribute__((__aligned__(16))) unsigned char __reserved[4096];
} mcontext_t;

typedef struct ucontext_t {
    unsigned long uc_flags;
    struct ucontext_t *uc_link;
    stack_t uc_stack;
    sigset_t uc_sigmask;
    mcontext_t uc_mcontext;
} ucontext_t;

#endif
