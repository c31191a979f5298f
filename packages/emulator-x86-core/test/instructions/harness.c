/*
 * Runs each case from the state that `inputs.bin` gives it, and writes the state that it leaves to standard output.
 * The same binary runs on the processor and in the emulator. `layout.ts` has the same record.
 */
typedef unsigned long word;

struct record {
    unsigned long long registers[16];
    unsigned flags, signal, fell_through, unused;
    unsigned char conditions[16];
    unsigned char floats[512];
    unsigned char window[256];
    unsigned char upper_halves[256];
};

/* The linker puts this at a known address. */
struct record current __attribute__((section(".current"), aligned(32)));
word harness_stack, case_start;
extern const struct record inputs[], inputs_end[];
extern char cases[], leave_case[];
void enter_case(void), return_from_signal(void);

static char signal_stack[65536];

#ifdef __x86_64__
enum { WRITE = 1, EXIT = 60, SIGACTION = 13, SIGALTSTACK = 131, CONTEXT_PROGRAM_COUNTER = 21 };

static void call(word number, word a, word b, word c, word d) {
    register word fourth __asm__("r10") = d;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(fourth) : "rcx", "r11", "memory");
}

static void move_segment(void) { call(158, 0x1001, SEGMENT_BASE, 0, 0); }
#else
enum { WRITE = 4, EXIT = 1, SIGACTION = 174, SIGALTSTACK = 186, CONTEXT_PROGRAM_COUNTER = 19 };

static void call(word number, word a, word b, word c, word d) {
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c), "S"(d) : "memory");
}

static void move_segment(void) {
    word descriptor[] = {-1, SEGMENT_BASE, 0xfffff, 0x51};
    call(243, (word)descriptor, 0, 0, 0);
    __asm__ volatile("mov %0, %%gs" : : "r"(descriptor[0] * 8 + 3));
}
#endif

static void on_fault(int signal, void *information, word *context) {
    current.signal = signal;
    context[CONTEXT_PROGRAM_COUNTER] = (word)leave_case;
}

void run_cases(void) {
    word stack[] = {(word)signal_stack, 0, sizeof signal_stack};
    word action[] = {(word)on_fault, 0x0c000004, (word)return_from_signal, 0, 0};
    call(SIGALTSTACK, (word)stack, 0, 0, 0);
    for (int signal = 4; signal <= 11; signal++) call(SIGACTION, signal, (word)action, 0, 8);
    move_segment();
    case_start = (word)cases;
    for (const struct record *input = inputs; input < inputs_end; input++, case_start += CASE_SIZE) {
        current = *input;
        enter_case();
        call(WRITE, 1, (word)&current, sizeof current, 0);
    }
    call(EXIT, 0, 0, 0, 0);
}
