/* What a signal interrupted: the third argument of a handler with SA_SIGINFO. These are x86's layouts. */
#ifndef _BITS_UCONTEXT_H
#define _BITS_UCONTEXT_H

#if defined __x86_64__ || defined __i386__
#ifdef __x86_64__
typedef long long greg_t, gregset_t[23];
typedef struct { gregset_t gregs; struct _libc_fpstate *fpregs; long __reserved[8]; } mcontext_t;
#else
typedef int greg_t, gregset_t[19];
typedef struct { gregset_t gregs; struct _libc_fpstate *fpregs; unsigned long oldmask, cr2; } mcontext_t;
#endif

typedef struct ucontext_t {
    unsigned long uc_flags;
    struct ucontext_t *uc_link;
    stack_t uc_stack;
    mcontext_t uc_mcontext;
    sigset_t uc_sigmask;
    long __reserved[sizeof(long) == 8 ? 68 : 32];
} ucontext_t;
#endif

/* Indices into `gregs` */
#if defined __GNU_VISIBLE && defined __x86_64__
#define REG_R8 0
#define REG_R9 1
#define REG_R10 2
#define REG_R11 3
#define REG_R12 4
#define REG_R13 5
#define REG_R14 6
#define REG_R15 7
#define REG_RDI 8
#define REG_RSI 9
#define REG_RBP 10
#define REG_RBX 11
#define REG_RDX 12
#define REG_RAX 13
#define REG_RCX 14
#define REG_RSP 15
#define REG_RIP 16
#define REG_EFL 17
#elif defined __GNU_VISIBLE && defined __i386__
#define REG_EDI 4
#define REG_ESI 5
#define REG_EBP 6
#define REG_ESP 7
#define REG_EBX 8
#define REG_EDX 9
#define REG_ECX 10
#define REG_EAX 11
#define REG_EIP 14
#define REG_EFL 16
#endif

#endif
