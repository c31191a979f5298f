import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { execute } from '#support';
import { caseSize, casesAddress, field, recordAddress, segmentBase } from './layout.ts';

const conditions = 'o no b ae e ne be a s ns p np l ge le g'.split(' ');

/** The call is never reached. It makes the translator take many cases into one module, which is much quicker. */
function caseText({ bytes }, index) {
  return `.org ${index * caseSize}; 1: .byte ${bytes}
  mov byte ptr [current+${field.fellThrough}], 1; jo leave_case; jno leave_case; call 1f; ud2`;
}

function assembly(mode, cases) {
  const names = 'ax cx dx bx sp bp si di'.split(' ').map((name) => (mode === 64 ? 'r' : 'e') + name);
  const registers = mode === 64 ? [...names, 'r8', 'r9', 'r10', 'r11', 'r12', 'r13', 'r14', 'r15'] : names;
  const others = registers.filter((name) => name !== names[4]);
  const upperHalf = (number) => `[current+${field.upperHalves + number * 16}]`;
  const word = mode === 64 ? 'qword' : 'dword';
  return `
.intel_syntax noprefix
.globl _start, enter_case, leave_case, return_from_signal, cases, inputs, inputs_end
_start:
  call run_cases
return_from_signal:
  mov eax, ${mode === 64 ? '15; syscall' : '173; int 0x80'}
enter_case:
  ${others.map((name) => `push ${name}`).join(';')}
  mov [harness_stack], ${names[4]}
  fxrstor [current+${field.floats}]
  ${registers.map((_, number) => `vinsertf128 ymm${number}, ymm${number}, ${upperHalf(number)}, 1`).join(';')}
  push ${word} ptr [current+${field.flags}]
  popf
  ${registers.map((name, number) => `mov ${name}, [current+${number * 8}]`).join(';')}
  jmp [case_start]
leave_case:
  ${registers.map((name, number) => `mov [current+${number * 8}], ${name}`).join(';')}
  ${conditions.map((name, number) => `set${name} [current+${field.conditions + number}]`).join(';')}
  mov ${names[4]}, [harness_stack]
  pushf
  pop ${names[0]}
  mov [current+${field.flags}], eax
  cld
  fxsave [current+${field.floats}]
  ${registers.map((_, number) => `vextractf128 ${upperHalf(number)}, ymm${number}, 1`).join(';')}
  ${others
    .toReversed()
    .map((name) => `pop ${name}`)
    .join(';')}
  ret
.section .cases, "ax"
cases:
${cases.map(caseText).join('\n')}
1: ud2
.section .rodata
.balign 16
inputs: .incbin "inputs.bin"
inputs_end:
.section .note.GNU-stack
`;
}

/** Builds the harness around some cases. It gives the program, and what that writes on the real processor. */
export function buildAndRun(directory, mode, cases) {
  writeFileSync(join(directory, 'inputs.bin'), Buffer.concat(cases.map(({ record }) => record)));
  writeFileSync(join(directory, 'cases.s'), assembly(mode, cases));
  const flags = [
    `-m${mode} -O1 -static -nostdlib -fno-pie -fno-stack-protector -mgeneral-regs-only -minline-all-stringops`,
    `-DCASE_SIZE=${caseSize} -DSEGMENT_BASE=${segmentBase}`,
    `-Wl,--section-start=.cases=${casesAddress.toString(16)},--section-start=.current=${recordAddress.toString(16)}`,
  ].flatMap((line) => line.split(' '));
  const harness = join(import.meta.dirname, 'harness.c');
  expect(execute('gcc', [...flags, harness, 'cases.s', '-o', 'cases'], { cwd: directory }).stderr).toBe('');
  const native = execute(join(directory, 'cases'), [], { encoding: 'buffer' });
  expect(native.status).toBe(0);
  return { program: readFileSync(join(directory, 'cases')), expected: native.stdout };
}
