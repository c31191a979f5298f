/* What the library asks of a processor, for AArch64. The file that this one replaces describes each name. */
#define OFFSET(value) (value)
#define MAP_OFFSET_UNIT 1
#define LARGE_FILE_FLAG 0
#define JUMP_TO(name) "b " #name
#define CONTROL_BLOCK_SIZE 16

static inline long long seek_descriptor(int descriptor, long long offset, int origin) {
    return LINUX(lseek, descriptor, offset, origin);
}

static inline void set_thread_pointer(void *pointer) { __asm__ volatile("msr tpidr_el0, %0" : : "r"(pointer) : "memory"); }

static inline void *thread_record(void) {
    void **pointer;
    __asm__("mrs %0, tpidr_el0" : "=r"(pointer));
    return *pointer;
}

#define CLONE_THREAD "mov x8, 220; svc 0; cbz x0, 1f; ret; 1: .cfi_undefined x30; mov x29, 0; bl __run_thread"
#define CLONE_ARGUMENTS(cleared_id, pointer) pointer, cleared_id

static inline int has_finished_system_call(const void *context) {
    enum { X0 = 23, PC = X0 + 32 };
    const long *saved = context;
    return ((const unsigned *)saved[PC])[-1] == 0xd4000001 && saved[X0] != -EINTR;
}

/* The backend's runtime supplies this. It calls `rt_sigreturn`. */
void __linux_signal_return(void);

static inline void (*signal_return_for(int has_information))(void) { return __linux_signal_return; }

/* An Elf64_Rela, whose addend is the resolver. That is told what the processor can do. */
struct indirect_function {
    void **slot;
    unsigned long kind;
    void *(*resolver)(unsigned long features);
};

#define INDIRECT_FUNCTIONS(bound) __rela_iplt_##bound

unsigned long getauxval(unsigned long kind);

static inline void resolve_indirect(const struct indirect_function *entry) {
    enum { HARDWARE_FEATURES = 16 };
    *entry->slot = entry->resolver(getauxval(HARDWARE_FEATURES));
}
