/* What linux/processor.h asks of a processor, for x86-64. */
#define OFFSET(value) (value)
#define MAP_OFFSET_UNIT 1
#define LARGE_FILE_FLAG 0
#define JUMP_TO(name) "jmp " #name
#define STACK_GUARD_WORD 5

static inline long long seek_descriptor(int descriptor, long long offset, int origin) {
    return LINUX(lseek, descriptor, offset, origin);
}

static inline void set_thread_pointer(void *block) {
    enum { SET_FS = 0x1002 };
    LINUX(arch_prctl, SET_FS, block);
}

static inline void *thread_record(void) {
    void *block;
    __asm__("mov %%fs:0, %0" : "=r"(block));
    return block;
}

#define CLONE_THREAD "mov %rcx, %r10; mov $56, %eax; syscall; test %eax, %eax; jz 1f; ret; 1: xor %ebp, %ebp; call __run_thread"
#define CLONE_ARGUMENTS(cleared_id, block) cleared_id, block

static inline int has_finished_system_call(const void *context) {
    enum { RAX = 5 + 13, RIP = 5 + 16 };
    const long *saved = context;
    const unsigned char *next = (const unsigned char *)saved[RIP];
    return next[-2] == 0x0f && next[-1] == 0x05 && saved[RAX] != -EINTR;
}

/* The backend's runtime supplies this. It calls `rt_sigreturn`. */
void __linux_signal_return(void);

static inline void (*signal_return_for(int has_information))(void) { return __linux_signal_return; }

/* An Elf64_Rela, whose addend is the resolver. */
struct indirect_function {
    void **slot;
    unsigned long kind;
    void *(*resolver)(void);
};

#define INDIRECT_FUNCTIONS(bound) __rela_iplt_##bound

static inline void resolve_indirect(const struct indirect_function *entry) { *entry->slot = entry->resolver(); }
