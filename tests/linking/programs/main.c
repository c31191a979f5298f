void say(const char *text);
int from_library(int);
int shared[2];
extern int absent(void) __attribute__((weak));
extern const char *const __start_greetings[], *const __stop_greetings[];
static char large[1 << 20];
_Alignas(8192) int aligned = 5;
int (*pointer)(int) = from_library;

__attribute__((weak)) const char *choice(void) { return "weak "; }
__attribute__((used, section("greetings"))) static const char *const hello = "hello ";
__attribute__((constructor)) static void last(void) { say("3 "); }
__attribute__((constructor(200))) static void second(void) { say("2 "); }
__attribute__((destructor)) static void finish(void) { say("end"); }

int never_defined(void);
int unused(void) { return never_defined(); }

int main(void) {
  for (const char *const *next = __start_greetings; next < __stop_greetings; next++) say(*next);
  say(choice());
  volatile char *end = &large[sizeof large - 1];
  volatile unsigned long address = (unsigned long)&aligned;
  shared[1] = 30;
  return pointer(2) + *end + aligned + address % 8192 + (absent ? 100 : 0);
}
