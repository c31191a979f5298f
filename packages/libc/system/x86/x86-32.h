/* What linux/processor.h asks of a processor, for x86-32. */

/* These calls have later variants with 64-bit offsets or 32-bit user numbers, which take their place here. */
#undef SYS_mmap
#define SYS_mmap SYS_mmap2
#undef SYS_fcntl
#define SYS_fcntl SYS_fcntl64
#undef SYS_ftruncate
#define SYS_ftruncate SYS_ftruncate64
#undef SYS_fchown
#define SYS_fchown SYS_fchown32
#undef SYS_getuid
#define SYS_getuid SYS_getuid32
#undef SYS_geteuid
#define SYS_geteuid SYS_geteuid32
#undef SYS_getgid
#define SYS_getgid SYS_getgid32
#undef SYS_getegid
#define SYS_getegid SYS_getegid32
#undef SYS_setuid
#define SYS_setuid SYS_setuid32
#undef SYS_setgid
#define SYS_setgid SYS_setgid32
#undef SYS_setreuid
#define SYS_setreuid SYS_setreuid32
#undef SYS_setregid
#define SYS_setregid SYS_setregid32
#undef SYS_setresuid
#define SYS_setresuid SYS_setresuid32
#undef SYS_setresgid
#define SYS_setresgid SYS_setresgid32
#undef SYS_getgroups
#define SYS_getgroups SYS_getgroups32
#undef SYS_setgroups
#define SYS_setgroups SYS_setgroups32
#undef SYS_getresuid
#define SYS_getresuid SYS_getresuid32
#undef SYS_getresgid
#define SYS_getresgid SYS_getresgid32
#undef SYS_sendfile
#define SYS_sendfile SYS_sendfile64

/* The library passes no timeout, so the size of a time does not matter. */
#define SYS_semtimedop SYS_semtimedop_time64

#define OFFSET(value) (value), (value) >> 32
#define MAP_OFFSET_UNIT 4096
#define LARGE_FILE_FLAG 0100000
#define JUMP_TO(name) "jmp " #name
#define STACK_GUARD_WORD 5

static inline long long seek_descriptor(int descriptor, long long offset, int origin) {
    long long position;
    long result = LINUX(_llseek, descriptor, offset >> 32, offset, &position, origin);
    return result < 0 ? result : position;
}

/* The kernel's description of a segment at `block`: its entry in the table, its base, its limit in pages, and flags. */
#define SEGMENT(entry, block) ((unsigned[]){entry, (unsigned)(block), 0xfffff, 0x51})

static inline unsigned thread_segment(void) {
    unsigned selector;
    __asm__("mov %%gs, %0" : "=r"(selector));
    return (selector & 0xffff) / 8;
}

static inline void *thread_record(void) {
    void *block;
    __asm__("mov %%gs:0, %0" : "=r"(block));
    return block;
}

#define CLONE_THREAD                                                                                                  \
    "push %ebx; push %esi; push %edi; mov 16(%esp), %ebx; mov 20(%esp), %ecx; mov 24(%esp), %edx; mov 28(%esp), %esi\n" \
    "mov 32(%esp), %edi; mov $120, %eax; int $0x80; test %eax, %eax; jz 1f; pop %edi; pop %esi; pop %ebx; ret\n"      \
    "1: xor %ebp, %ebp; call __run_thread"
#define CLONE_ARGUMENTS(cleared_id, block) SEGMENT(thread_segment(), block), cleared_id

static inline int has_finished_system_call(const void *context) {
    enum { EAX = 5 + 11, EIP = 5 + 14 };
    const long *saved = context;
    const unsigned char *next = (const unsigned char *)saved[EIP];
    return next[-2] == 0xcd && next[-1] == 0x80 && saved[EAX] != -EINTR;
}

/* The kernel picks a free entry, and %gs selects it. */
static inline void set_thread_pointer(void *block) {
    enum { ANY_ENTRY = -1, USER_PRIVILEGE = 3 };
    unsigned *descriptor = SEGMENT(ANY_ENTRY, block);
    LINUX(set_thread_area, descriptor);
    __asm__ volatile("mov %0, %%gs" : : "r"(descriptor[0] * 8 + USER_PRIVILEGE));
}

/* The backend's runtime supplies these. They call `rt_sigreturn` and `sigreturn`. */
void __linux_signal_return(void);
void __linux_plain_signal_return(void);

/* A handler without SA_SIGINFO gets an older kind of frame. */
static inline void (*signal_return_for(int has_information))(void) {
    return has_information ? __linux_signal_return : __linux_plain_signal_return;
}

/* An Elf32_Rel, whose slot holds the resolver. */
struct indirect_function {
    void **slot;
    unsigned long kind;
};

#define INDIRECT_FUNCTIONS(bound) __rel_iplt_##bound

static inline void resolve_indirect(const struct indirect_function *entry) {
    *entry->slot = ((void *(*)(void))*entry->slot)();
}
