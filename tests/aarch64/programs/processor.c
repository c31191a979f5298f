/* Prints what a program can see of the processor: faults and their contexts, exclusives, and floating-point modes. */
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

static volatile int ticks;
static long shared[4];

/* Skips the instruction at fault, and changes a register of each kind. */
static void skip(int signal, siginfo_t *information, void *data) {
    mcontext_t *context = &((ucontext_t *)data)->uc_mcontext;
    struct fpsimd_context *floats = (void *)context->__reserved;
    printf("signal %d at the instruction: %d, x9 %llu, ", signal, information->si_addr == (void *)context->pc, context->regs[9]);
    printf("flags %llx, tag %x, v9 %d\n", context->pstate >> 28 & 15, floats->head.magic, (int)floats->vregs[9]);
    context->pc += 4;
    context->regs[9] += 100;
    floats->vregs[9] += 200;
}

#define FAULT(instruction, address)                                                                                    \
    do {                                                                                                               \
        long general, vector, equal;                                                                                   \
        asm volatile("mov x9, 5; fmov d9, x9; cmp x9, 5; " instruction "; mov %0, x9; fmov %1, d9; cset %2, eq"        \
                     : "=&r"(general), "=&r"(vector), "=&r"(equal)                                                     \
                     : "r"(address)                                                                                    \
                     : "x9", "x10", "v9", "cc", "memory");                                                             \
        printf("%s: %ld %ld %ld\n", instruction, general, vector, equal);                                              \
    } while (0)

static void tick(int signal) { ticks++; }

/* The loop between the load and the store makes it likely that a turn ends there. */
static void *count(void *unused) {
    for (int round = 0; round < 30000; round++)
        asm volatile("1: ldaxr x9, [%0]; mov x10, 100; 2: subs x10, x10, 1; b.ne 2b\n"
                     "add x9, x9, 1; stlxr w10, x9, [%0]; cbnz w10, 1b"
                     :
                     : "r"(shared)
                     : "x9", "x10", "cc", "memory");
    return unused;
}

static unsigned long random_bits(void) {
    static unsigned long state = 88172645463325252;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

/* A fraction with few ones, or few zeros. Such numbers bring a fused multiply-add close to a tie. */
static unsigned long sparse(int width) {
    unsigned long first = 1ul << random_bits() % width, second = 1ul << random_bits() % width;
    return (random_bits() & 1 ? first | second : -first) & ((1ul << width) - 1);
}

#define FUSE(type, view, width, bias)                                                                                  \
    for (int round = 0; round < 20000; round++) {                                                                      \
        type one = (type)bias << width, result;                                                                        \
        type left = one | sparse(width), right = one | sparse(width);                                                  \
        type addend = (one + ((random_bits() % 120 - 60) << width)) | sparse(width);                                   \
        asm("fmadd %" view "0, %" view "1, %" view "2, %" view "3" : "=w"(result) : "w"(left), "w"(right), "w"(addend)); \
        hash = (hash ^ hash >> 29 ^ result) * 1000003;                                                                 \
    }

int main(void) {
    struct sigaction action = {.sa_sigaction = skip, .sa_flags = SA_SIGINFO};
    for (int *signal = (int[]){SIGSEGV, SIGBUS, SIGILL, SIGTRAP, 0}; *signal; signal++) sigaction(*signal, &action, 0);
    FAULT("ldr x9, [%3]", 16L);
    FAULT("ldp x9, x10, [%3]", 16L);
    FAULT("str x9, [%3]", "constant");
    FAULT("ldxr x9, [%3]", (char *)shared + 15);
    FAULT("udf 1", 0L);
    FAULT("brk 1", 0L);
    FAULT("mrs x9, s3_0_c1_c0_0", 0L);

    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 1000}}, 0);
    while (!ticks) continue;

    pthread_t threads[3];
    for (int index = 0; index < 3; index++) pthread_create(&threads[index], 0, count, 0);
    for (int index = 0; index < 3; index++) pthread_join(threads[index], 0);
    printf("count %ld\n", shared[0]);

    volatile double one = 1, three = 3, zero = 0;
    for (int *mode = (int[]){FE_UPWARD, FE_DOWNWARD, FE_TONEAREST, -1}; *mode >= 0; mode++) {
        fesetround(*mode);
        feclearexcept(FE_ALL_EXCEPT);
        volatile double third = one / three, infinite = *mode ? 0 : one / zero;
        int raised = fetestexcept(FE_ALL_EXCEPT);
        printf("%a %a %x\n", third, infinite, raised);
    }

    unsigned long hash = 0;
    FUSE(unsigned long, "d", 52, 1023);
    FUSE(unsigned, "s", 23, 127);
    printf("fused %lx\n", hash);

    /* The code is hot when it is replaced. */
    unsigned *code = mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    long sum = 0;
    for (unsigned value = 1; value < 4; value++) {
        code[0] = 0x52800000 | value << 5;
        code[1] = 0xd65f03c0;
        __builtin___clear_cache((char *)code, (char *)(code + 2));
        for (int round = 0; round < 1000; round++) sum += ((int (*)(void))code)();
    }
    memset(code, 1, 4096);
    memset((char *)code + 3, 0, 3000 + zero);
    for (int index = 0; index < 4096; index++) sum += ((char *)code)[index];
    printf("sum %ld\n", sum);
}
