/* State that only unusual code looks at. It prints the same on the processor and in the emulator. */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

static volatile double zero, one = 1, three = 3, tiny = 1e-300, huge = 1e300, subnormal = 1e-310, sink;
static sigjmp_buf escape;

/* Reads mxcsr with code that is not in the program's file. */
static unsigned exception_flags(void) {
    static unsigned (*reader)(void);
    if (!reader) {
        /* push %rax; stmxcsr (%rsp); pop %rax; ret, with every bit inverted. */
        static volatile unsigned char code[] = {0xaf, 0xf0, 0x51, 0xe3, 0xdb, 0xa7, 0x3c};
        unsigned char *page = mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (unsigned i = 0; i < sizeof code; i++) page[i] = ~code[i];
        reader = (unsigned (*)(void))page;
    }
    return reader() & 0x3f;
}

/* Only the last turn raises anything, by when the loop has been translated. */
#define RAISE(left, operator, right)                                                                                   \
    for (int turn = 2000; turn--;) sink = (turn ? one : left) operator(turn ? one : right);                            \
    printf("%s %s %s: %x\n", #left, #operator, #right, exception_flags())

static void set_alignment_check(int on) {
#ifdef __x86_64__
    __asm__ volatile("sub $128, %%rsp; pushf; btrl $18, (%%rsp); or %0, (%%rsp); popf; add $128, %%rsp" : : "r"(on << 18));
#else
    __asm__ volatile("pushf; btrl $18, (%%esp); or %0, (%%esp); popf" : : "r"(on << 18));
#endif
}

static void on_bus_error(int signal, siginfo_t *information, void *context) {
    set_alignment_check(0);
    siglongjmp(escape, information->si_code);
}

static void check_alignment(void) {
    static _Alignas(8) char bytes[16];
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO}, 0);
    for (volatile int offset = 0; offset <= 4; offset += 2) {
        int code = sigsetjmp(escape, 1);
        if (code == 0) {
            set_alignment_check(1);
            ++*(volatile int *)(bytes + offset);
            set_alignment_check(0);
        }
        printf("offset %d: code %d\n", offset, code);
    }
}

/* Every processor notes the opcode and the operand of an instruction whose exception is not masked. */
static void check_last_instruction(void) {
    unsigned image[7];
    unsigned short unmasked = 0x37b;
    __asm__ volatile("fldcw %1; fld1; fdivl (%2); fnstenv %0; fninit" : "=m"(image) : "m"(unmasked), "a"(&zero) : "memory");
    printf("opcode %x, operand %d\n", image[4] >> 16, image[5] == (unsigned)(size_t)&zero);
}

/* Long and short strings, in each direction, at every overlap and across pages. */
static void check_strings(void) {
    static unsigned char bytes[16384];
    unsigned sum = 0;
    for (int i = 0; i < sizeof bytes; i++) bytes[i] = i * i >> 3;
    for (int turn = 0; turn < 400; turn++) {
        unsigned char *from = bytes + 8180 + turn % 23, *to = from + turn % 19 - 9 + (turn % 5 ? 0 : 2000);
        size_t count = turn % 50 ? turn % 7 : 1300;
        int backward = turn & 1, value = turn % 4 ? 0x01010101 * (turn & 255) : turn;
#define REPEAT(operation)                                                                                              \
    __asm__ volatile("test %3, %3; jz 1f; std; 1: rep " operation "; cld"                                              \
                     : "+D"(to), "+S"(from), "+c"(count) : "r"(backward), "a"(value) : "memory")
        if (turn % 3 == 0) REPEAT("movsb");
        else if (turn % 9 == 1) REPEAT("stosl");
        else REPEAT("movsl");
        sum = sum * 31 + (to - bytes) + (from - bytes) * 7 + count + *to + bytes[8190];
        bytes[8170 + turn % 40] = turn;
    }
    for (int i = 0; i < sizeof bytes; i++) sum = sum * 31 + bytes[i];
    printf("strings %x\n", sum);
}

int main(void) {
    RAISE(three, *, three);
    RAISE(one, /, three);
    RAISE(tiny, *, tiny);
    RAISE(huge, +, subnormal);
    RAISE(huge, *, huge);
    RAISE(one, /, zero);
    RAISE(zero, /, zero);
    check_alignment();
    check_last_instruction();
    check_strings();
}
