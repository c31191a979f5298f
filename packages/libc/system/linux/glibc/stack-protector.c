/* Code from gcc -fstack-protector reads its canary from the thread's block. */
#include "../process/thread-block.h"
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor(0))) static void set_canary(void) {
    long somewhere;
    __thread_block()[5] = (unsigned long)&somewhere * 0x9e3779b1 << 8;
}

void __stack_chk_fail(void) {
    fputs("stack smashing detected\n", stderr);
    abort();
}

void __stack_chk_fail_local(void) { __stack_chk_fail(); }
