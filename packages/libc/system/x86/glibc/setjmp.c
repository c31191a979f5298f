/*
 * glibc's header makes `setjmp` a call of `_setjmp`, and `sigsetjmp` one of `__sigsetjmp`. These fill the buffer for
 * our `longjmp`, which loads a frame pointer, a stack pointer and an address from its first three words. The frame
 * pointer is made to lead back to the buffer, where the code at label 1 finds the other registers.
 */
#include "../../linux/call.h"

__attribute__((naked)) int __sigsetjmp(void *buffer, int saves_mask) {
#ifdef __x86_64__
    __asm__("push %rax; call __save_signal_mask; pop %rcx; mov %rax, %rdi\n"
            "mov %rdi, (%rdi); lea 8(%rsp), %rax; mov %rax, 8(%rdi); lea 1f(%rip), %rax; mov %rax, 16(%rdi)\n"
            "mov %rbx, 24(%rdi); mov %r12, 32(%rdi); mov %r13, 40(%rdi); mov %r14, 48(%rdi); mov %r15, 56(%rdi)\n"
            "mov %rbp, 64(%rdi); mov (%rsp), %rax; mov %rax, 72(%rdi); xor %eax, %eax; ret\n"
            "1: mov 24(%rbp), %rbx; mov 32(%rbp), %r12; mov 40(%rbp), %r13; mov 48(%rbp), %r14; mov 56(%rbp), %r15\n"
            "mov 72(%rbp), %rcx; mov 64(%rbp), %rbp; jmp *%rcx");
#else
    __asm__("mov 8(%esp), %eax; .globl __setjmp_with_mask_flag; __setjmp_with_mask_flag:\n"
            "push %eax; push %eax; pushl 12(%esp); call __save_signal_mask; add $12, %esp; mov %eax, %ecx\n"
            "mov %ecx, (%ecx); lea 4(%esp), %eax; mov %eax, 4(%ecx); movl $1f, 8(%ecx)\n"
            "mov %ebx, 12(%ecx); mov %esi, 16(%ecx); mov %edi, 20(%ecx)\n"
            "mov %ebp, 24(%ecx); mov (%esp), %eax; mov %eax, 28(%ecx); xor %eax, %eax; ret\n"
            "1: mov 12(%ebp), %ebx; mov 16(%ebp), %esi; mov 20(%ebp), %edi\n"
            "mov 28(%ebp), %ecx; mov 24(%ebp), %ebp; jmp *%ecx");
#endif
}

__attribute__((naked)) int _setjmp(void *buffer) {
#ifdef __x86_64__
    __asm__("xor %esi, %esi; jmp __sigsetjmp");
#else
    __asm__("xor %eax, %eax; jmp __setjmp_with_mask_flag");
#endif
}

__attribute__((naked)) void _longjmp(void) { __asm__(JUMP_TO(siglongjmp)); }
__attribute__((naked)) void __longjmp_chk(void) { __asm__(JUMP_TO(siglongjmp)); }
