/* A program for RISC-V or AArch64 that needs no library but foreign-library.c. It exits with 42. */
extern int table[2000];
extern __thread int counter;
extern const char __executable_start[];
int pick(int), aligned(void), bump(void);
int (*volatile pointer)(int) = pick;
static char thread[256] __attribute__((aligned(64)));

struct segment { unsigned type, flags; long offset; const char *address; long physical, file_size, size, alignment; };

/* Copies the initial values of the thread-local variables to where the processor's ABI has them. */
static void set_up_thread(void) {
  const struct segment *segment = (const struct segment *)(__executable_start + 64);
  while (segment->type != 7) segment++;
#ifdef __riscv
  volatile char *block = thread;
  __asm__ volatile("mv tp, %0" : : "r"(thread) : "memory");
#else
  volatile char *block = thread + 16;
  __asm__ volatile("msr tpidr_el0, %0" : : "r"(thread) : "memory");
#endif
  for (long i = 0; i < segment->file_size; i++) block[i] = segment->address[i];
}

__attribute__((noinline)) static int compute(void) {
  int sum = 0;
  for (int i = 0; i < 6; i++) sum += pointer(i);
  bump();
  return sum + counter + table[1999] + aligned() + (long)aligned % 64;
}

void _start(void) {
  set_up_thread();
  long status = compute();
#ifdef __riscv
  __asm__ volatile("mv a0, %0; li a7, 93; ecall" : : "r"(status) : "a0", "a7");
#else
  __asm__ volatile("mov x0, %0; mov x8, 93; svc 0" : : "r"(status) : "x0", "x8");
#endif
}
