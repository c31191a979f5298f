# 3 to the 4th, by the cdecl convention. The exit status is the result.
    .intel_syntax noprefix
    .globl main
power:
    push ebp
    mov ebp, esp
    push ebx
    sub esp, 4
    mov dword ptr [ebp-8], 1
    mov ebx, [ebp+12]
again:
    mov eax, [ebp-8]
    imul eax, [ebp+8]
    mov [ebp-8], eax
    dec ebx
    jnz again
    add esp, 4
    pop ebx
    pop ebp
    ret

main:
    push 4
    push 3
    call power
    add esp, 8
    ret
