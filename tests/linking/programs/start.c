/* Start-up code and output for programs that link without a C library. */
typedef void (*hook)(void);
extern hook __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
int main(void);

static long system_call(long wide, long narrow, long a, long b, long c) {
  long result;
#ifdef __x86_64__
  __asm__ volatile("syscall" : "=a"(result) : "a"(wide), "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
#else
  __asm__ volatile("int $0x80" : "=a"(result) : "a"(narrow), "b"(a), "c"(b), "d"(c) : "memory");
#endif
  return result;
}

void say(const char *text) {
  for (; *text; text++) system_call(1, 4, 1, (long)text, 1);
}

__attribute__((force_align_arg_pointer)) void _start(void) {
  for (hook *next = __init_array_start; next < __init_array_end; next++) (*next)();
  int status = main();
  for (hook *next = __fini_array_end; next > __fini_array_start;) (*--next)();
  system_call(60, 1, status, 0, 0);
}
