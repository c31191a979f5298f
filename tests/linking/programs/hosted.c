/* Uses what glibc's static library asks of a linker: indirect functions, thread-locals, every kind of initialiser. */
#include <stdio.h>
#include <string.h>

#define LISTED(list, name) \
  static void name(void) { puts(#name); } \
  __attribute__((used, section(list))) static void (*name##_entry)(void) = name;

LISTED(".ctors", legacy_a)
LISTED(".ctors", legacy_b)
LISTED(".ctors.65385", legacy_150)
LISTED(".dtors", legacy_end_a)
LISTED(".dtors", legacy_end_b)
LISTED(".preinit_array", earliest)
__attribute__((constructor)) static void plain(void) { puts("plain"); }
__attribute__((constructor(200))) static void at_200(void) { puts("200"); }
__attribute__((constructor(101))) static void at_101(void) { puts("101"); }
__attribute__((destructor(101))) static void last(void) { puts("last"); }
__attribute__((used)) static void piece(void) { puts("piece"); }
__asm__(".pushsection .init; .p2align 4; call piece; .section .fini; call piece; .popsection");

static int chosen(void) { return 7; }
static void *resolve(void) { return chosen; }
int indirect(void) __attribute__((ifunc("resolve")));
int (*volatile pointer)(void) = indirect;

__thread int exported = 3;
static __thread volatile int first = 4, second;

int main(int count, char **words) {
  second = first + count;
  printf("%d %d %d %d %d\n", indirect(), pointer == indirect, exported, first + second, strlen(words[0]) > 0);
}
