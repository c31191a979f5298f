// What every program is linked with: the start-up code, and what a C library cannot say in C. All of it is weak, so a
// program may bring its own, and what is not used is dropped.
import { defineRoutine } from '@callframe/codegen/elf';
import { completeObject, type ElfObject } from '@callframe/elf';
import { addressOf, assemble, Mnemonic, type Mode, ObjectStream } from '@callframe/isa-x86';
import { DIVIDE_SIGNED, DIVIDE_UNSIGNED } from './routines.ts';

type Routines = Readonly<Record<string, string>>;

const push = (register: string): string => `push ${register}; .cfi_adjust_cfa_offset 4; .cfi_rel_offset ${register}, 0`;
const pop = (register: string): string => `pop ${register}; .cfi_adjust_cfa_offset -4`;

/** The division routines of libgcc, which gcc's and clang's listings call. */
function libgccDivision(routine: string, finish: string): string {
  return `${push('ebx')}
    mov eax, [esp+8]; mov edx, [esp+12]; mov ebx, [esp+16]; mov ecx, [esp+20]
    call ${routine}
    ${finish}
    ${pop('ebx')}; ret`;
}

const REMAINDER = 'mov eax, ebx; mov edx, ecx';
const BOTH = 'xchg eax, [esp+24]; test eax, eax; jz 1f; mov [eax], ebx; mov [eax+4], ecx; 1: mov eax, [esp+24]';

const ROUTINES_32: Routines = {
  __linux_call: `${['ebx', 'esi', 'edi', 'ebp'].map(push).join('\n')}
    mov eax, [esp+20]; mov ebx, [esp+24]; mov ecx, [esp+28]; mov edx, [esp+32]
    mov esi, [esp+36]; mov edi, [esp+40]; mov ebp, [esp+44]
    int 0x80
    ${['ebp', 'edi', 'esi', 'ebx'].map(pop).join('\n')}
    ret`,
  __linux_signal_return: 'mov eax, 173; int 0x80',
  __linux_plain_signal_return: 'pop eax; mov eax, 119; int 0x80',
  __get_sse_control: 'push eax; stmxcsr [esp]; pop eax; ret',
  __set_sse_control: 'ldmxcsr [esp+4]; ret',
  __get_x87_control: 'push 0; fnstcw [esp]; pop eax; ret',
  __set_x87_control: 'fldcw [esp+4]; ret',
  __divide_unsigned_64: DIVIDE_UNSIGNED,
  __divide_signed_64: DIVIDE_SIGNED,
  __divdi3: libgccDivision('__divide_signed_64', ''),
  __udivdi3: libgccDivision('__divide_unsigned_64', ''),
  __moddi3: libgccDivision('__divide_signed_64', REMAINDER),
  __umoddi3: libgccDivision('__divide_unsigned_64', REMAINDER),
  __divmoddi4: libgccDivision('__divide_signed_64', BOTH),
  __udivmoddi4: libgccDivision('__divide_unsigned_64', BOTH),
};

const ROUTINES_64: Routines = {
  __linux_call: `mov rax, rdi; mov rdi, rsi; mov rsi, rdx; mov rdx, rcx; mov r10, r8; mov r8, r9; mov r9, [rsp+8]
    syscall
    ret`,
  __linux_signal_return: 'mov rax, 15; syscall',
  __get_sse_control: 'stmxcsr [rsp-4]; mov eax, [rsp-4]; ret',
  __set_sse_control: 'mov [rsp-4], edi; ldmxcsr [rsp-4]; ret',
  __get_x87_control: 'fnstcw [rsp-4]; movzx eax, word ptr [rsp-4]; ret',
  __set_x87_control: 'mov [rsp-4], edi; fldcw [rsp-4]; ret',
};

const SHARED_ROUTINES: Routines = {
  __get_x87_status: 'xor eax, eax; fnstsw ax; ret',
  __clear_x87_status: 'fnclex; ret',
};

/**
 * If the program's headers have a PT_TLS segment, gives the first thread its copy of that, just below a control block
 * whose first word points at itself. So thread-local variables work without a C library. A C library has a control block
 * of its own, and replaces this routine.
 */
const THREAD_BLOCK = {
  32: `${['ebx', 'esi', 'edi'].map(push).join('\n')}
    mov esi, offset __ehdr_start; movzx ecx, word ptr [esi+44]; add esi, [esi+28]
    1: cmp dword ptr [esi], 7; je 2f; add esi, 32; dec ecx; jnz 1b; jmp 3f
    2: push esi; mov ecx, [esi+20]; add ecx, [esi+28]; add ecx, [esi+28]; add ecx, 256
    xor ebx, ebx; mov edx, 3; mov esi, 0x22; or edi, -1; mov eax, 192; int 0x80; pop ebx
    mov edx, [ebx+28]; lea edi, [eax+edx-1]; mov eax, [ebx+20]; lea eax, [eax+edx-1]
    neg edx; and edi, edx; and eax, edx; add eax, edi
    mov esi, [ebx+8]; mov ecx, [ebx+16]; rep movsb; mov [eax], eax
    push 0x51; push 0xfffff; push eax; push -1; mov ebx, esp; mov eax, 243; int 0x80
    pop eax; add esp, 12; lea eax, [eax*8+3]; mov gs, ax
    3: ${['edi', 'esi', 'ebx'].map(pop).join('\n')}
    ret`,
  64: `push rbx; .cfi_adjust_cfa_offset 8; .cfi_rel_offset rbx, 0
    lea rbx, [rip+__ehdr_start]; movzx ecx, word ptr [rbx+56]; add rbx, [rbx+32]
    1: cmp dword ptr [rbx], 7; je 2f; add rbx, 56; dec ecx; jnz 1b; jmp 3f
    2: mov rsi, [rbx+40]; add rsi, [rbx+48]; add rsi, [rbx+48]; add rsi, 256
    xor edi, edi; mov edx, 3; mov r10d, 0x22; or r8, -1; xor r9d, r9d; mov eax, 9; syscall
    mov rdx, [rbx+48]; lea rdi, [rax+rdx-1]; mov rax, [rbx+40]; lea rax, [rax+rdx-1]
    neg rdx; and rdi, rdx; and rax, rdx; add rax, rdi
    mov rsi, [rbx+16]; mov rcx, [rbx+32]; rep movsb; mov [rax], rax
    mov edi, 0x1002; mov rsi, rax; mov eax, 158; syscall
    3: pop rbx; .cfi_adjust_cfa_offset -8
    ret`,
};

/** The kernel leaves argc on the stack, with argv and then envp above it. The entry's result is the exit status. */
const START = {
  32: [
    `.cfi_undefined eip; xor ebp, ebp
     call __prepare_thread_locals
     mov eax, [esp]; lea ecx, [esp+4]; lea edx, [ecx+eax*4+4]
     and esp, -16; sub esp, 4; push edx; push ecx; push eax`,
    'mov ebx, eax; mov eax, 252; int 0x80; ud2',
  ],
  64: [
    `.cfi_undefined rip; xor ebp, ebp
     call __prepare_thread_locals
     mov rdi, [rsp]; lea rsi, [rsp+8]; lea rdx, [rsi+rdi*8+8]
     and rsp, -16`,
    'mov edi, eax; mov eax, 231; syscall; ud2',
  ],
};

/** `entry` is the function that the start-up code calls. */
export function runtimeObject(mode: Mode, entry: string): ElfObject {
  const stream = new ObjectStream(mode);
  const write = (source: string): void => assemble(source, stream, { syntax: 'intel' });
  defineRoutine(stream, '_start', () => {
    write(START[mode][0]);
    stream.emit(Mnemonic.Call, addressOf(entry));
    write(START[mode][1]);
  });
  const routines = {
    ...SHARED_ROUTINES,
    __prepare_thread_locals: THREAD_BLOCK[mode],
    ...(mode === 64 ? ROUTINES_64 : ROUTINES_32),
  };
  for (const [name, source] of Object.entries(routines)) defineRoutine(stream, name, () => write(source));
  return completeObject(stream.finish());
}
