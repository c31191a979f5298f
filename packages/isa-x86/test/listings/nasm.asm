; Prints a greeting, and exits with the sum of the numbers: 42.
bits 64
default rel
global _start

section .text
_start:
        mov     eax, 1
        mov     edi, 1
        mov     rsi, greeting
        mov     edx, length
        syscall
        lea     rsi, [numbers]
        mov     ecx, count
        mov     [total], dword 0
.next:  mov     eax, [rsi + rcx*4 - 4]
        add     dword [total], eax
        loop    .next
finish: jmp     .next
.next:  mov     edi, [total]
        mov     eax, 60
        syscall

section .data
greeting db     'it', "'s; fine", `\n`
length  equ     $ - greeting
numbers: dd     '!', 110b
        times 3 dd 1
count   equ     ($ - numbers) / 4

section .bss
total   resd    1
