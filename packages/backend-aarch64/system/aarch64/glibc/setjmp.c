/*
 * glibc's header makes `setjmp` a call of `_setjmp`, and `sigsetjmp` one of `__sigsetjmp`. These fill the buffer for
 * our `longjmp`, which loads a frame pointer, a stack pointer and an address from its first three words. The frame
 * pointer is made to lead back to the buffer, where the code at label 1 finds the other registers.
 */
#include "../../linux/call.h"

/* Stores or loads the preserved registers. They follow the signal mask, and x29 comes last as it may be the base. */
#define PRESERVED(verb, base)                                                                                     \
    verb " d8, d9, [" base ", 128];" verb " d10, d11, [" base ", 144];" verb " d12, d13, [" base ", 160];"        \
    verb " d14, d15, [" base ", 176];" verb " x19, x20, [" base ", 192];" verb " x21, x22, [" base ", 208];"      \
    verb " x23, x24, [" base ", 224];" verb " x25, x26, [" base ", 240];" verb " x27, x28, [" base ", 256];"      \
    verb " x29, x30, [" base ", 272]\n"

__attribute__((naked)) int __sigsetjmp(void *buffer, int saves_mask) {
    __asm__("str x30, [sp, -16]!; bl __save_signal_mask; ldr x30, [sp], 16\n"
            "mov x1, sp; adr x2, 1f; stp x0, x1, [x0]; str x2, [x0, 16]\n"
            PRESERVED("stp", "x0") "mov x0, 0; ret\n"
            "1:" PRESERVED("ldp", "x29") "ret");
}

__attribute__((naked)) int _setjmp(void *buffer) { __asm__("mov w1, 0; b __sigsetjmp"); }
__attribute__((naked)) void _longjmp(void) { __asm__(JUMP_TO(siglongjmp)); }
__attribute__((naked)) void __longjmp_chk(void) { __asm__(JUMP_TO(siglongjmp)); }
