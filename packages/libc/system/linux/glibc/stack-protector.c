/* Code from gcc -fstack-protector reads its canary from the thread's block, which only such programs are given. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long thread_block[8];

__attribute__((constructor(0))) static void set_canary(void) {
    long status;
    thread_block[5] = (unsigned long)&status * 0x9e3779b1 << 8;
#ifdef __x86_64__
    enum { ARCH_PRCTL = 158, SET_FS = 0x1002 };
    __asm__ volatile("syscall" : "=a"(status) : "a"(ARCH_PRCTL), "D"(SET_FS), "S"(thread_block) : "rcx", "r11", "memory");
#else
    enum { SET_THREAD_AREA = 243 };
    unsigned descriptor[] = {-1, (unsigned)thread_block, 0xfffff, 0x51};
    __asm__ volatile("int $0x80" : "=a"(status) : "a"(SET_THREAD_AREA), "b"(descriptor) : "memory");
    __asm__ volatile("mov %0, %%gs" : : "r"(descriptor[0] * 8 + 3));
#endif
}

void __stack_chk_fail(void) {
    fputs("stack smashing detected\n", stderr);
    abort();
}

void __stack_chk_fail_local(void) { __stack_chk_fail(); }
