// The assembler and the processor for the kit's linker, and the code that every program is linked with.
import { assembleObject, type Call, defineRoutine, type Toolchain } from '@callframe/codegen/elf';
import type { ElfObject } from '@callframe/elf';
import { compileError } from '@callframe/ir';
import { AARCH64, addressOf, assemble, type CodeStream, ObjectStream } from '@callframe/isa-aarch64';
import { completeObject } from '@callframe/object';
import { ARGUMENT_REGISTERS } from './convention.ts';

/** The kernel leaves argc on the stack, with argv and then envp above it. The entry's result is the exit status. */
const BEFORE_ENTRY = `.cfi_undefined x30; mov x29, 0
  bl __prepare_thread_locals
  ldr x0, [sp]; add x1, sp, 8; add x2, x1, x0, lsl 3; add x2, x2, 8`;
const AFTER_ENTRY = 'mov x8, 94; svc 0; udf 0';

const ROUTINES: Readonly<Record<string, string>> = {
  __linux_call: 'mov x8, x0; mov x0, x1; mov x1, x2; mov x2, x3; mov x3, x4; mov x4, x5; mov x5, x6; svc 0; ret',
  __linux_signal_return: 'mov x8, 139; svc 0',

  // If the program's headers have a PT_TLS segment, this maps memory for the first thread's copy of it. That follows a
  // control block of 16 bytes, each aligned as the segment is. A C library replaces this routine with its own.
  __prepare_thread_locals: `adrp x9, __ehdr_start; add x9, x9, :lo12:__ehdr_start
    ldrh w1, [x9, 56]; ldr x2, [x9, 32]; add x9, x9, x2
    1: ldr w2, [x9]; cmp w2, 7; b.eq 2f; add x9, x9, 56; subs w1, w1, 1; b.ne 1b; ret
    2: ldp x1, x10, [x9, 40]; add x1, x1, x10, lsl 1; add x1, x1, 16
    mov x0, 0; mov x2, 3; mov x3, 0x22; mov x4, -1; mov x5, 0; mov x8, 222; svc 0
    sub x10, x10, 1; add x0, x0, x10; bic x0, x0, x10; msr tpidr_el0, x0
    add x1, x10, 16; bic x1, x1, x10; add x0, x0, x1; ldr x1, [x9, 16]; ldr x2, [x9, 32]
    3: cbz x2, 4f; sub x2, x2, 1; ldrb w3, [x1, x2]; strb w3, [x0, x2]; b 3b
    4: ret`,
};

function runtimeObject(entry: string): ElfObject {
  const stream = new ObjectStream();
  const define = (name: string, writeBody: () => void): void =>
    defineRoutine(stream, name, () => {
      stream.align(4);
      writeBody();
    });
  define('_start', () => {
    assemble(BEFORE_ENTRY, stream);
    stream.emit('bl', addressOf(entry));
    assemble(AFTER_ENTRY, stream);
  });
  for (const [name, source] of Object.entries(ROUTINES)) define(name, () => assemble(source, stream));
  return completeObject(stream.finish());
}

function callingObject({ name, values }: Call): ElfObject {
  if (values.length > ARGUMENT_REGISTERS)
    throw compileError('invalid-setting', `'call' takes at most ${ARGUMENT_REGISTERS} arguments on aarch64`);
  const lines = [
    '.data',
    ...values.map((value, index) => (value[0] === '"' ? `.Ltext${index}: .string ${value}` : '')),
    '.text; .balign 4; .globl main; .type main, @function; main: .cfi_startproc',
    'stp x29, x30, [sp, -16]!; .cfi_def_cfa_offset 16; .cfi_offset x29, -16; .cfi_offset x30, -8; mov x29, sp',
    ...values.map((value, index) => `ldr x${index}, =${value[0] === '"' ? `.Ltext${index}` : value}`),
    `bl "${name}"; ldp x29, x30, [sp], 16; .cfi_def_cfa_offset 0; ret; .cfi_endproc; .size main, . - main`,
  ];
  return assembleObject(TOOLCHAIN, lines.join('\n'), 'the call');
}

export const TOOLCHAIN: Toolchain<CodeStream> = {
  processor: AARCH64,
  createObjectStream: () => new ObjectStream(),
  assemble,
  runtimeObject,
  callingObject,
};
