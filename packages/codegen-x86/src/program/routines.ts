// Routines that compiled code calls. A module carries its own copy of each that it needs, so it links with anything.
import type { Output } from '@callframe/codegen';
import { assemble, type CodeStream } from '@callframe/isa-x86';

/**
 * Both take the dividend in edx:eax and the divisor in ecx:ebx, leave the quotient in edx:eax and the remainder in
 * ecx:ebx, and change nothing else. A wide divisor is cut down to its top 32 bits, which gives a quotient that is right
 * or one too large (Warren, "Hacker's Delight", 9-5).
 */
export const DIVIDE_UNSIGNED = `
  test ecx, ecx
  jnz 2f
  cmp edx, ebx
  jb 1f
  xchg eax, ecx
  xchg eax, edx
  div ebx
  xchg eax, ecx
1:div ebx
  mov ebx, edx
  mov edx, ecx
  xor ecx, ecx
  ret
2:push esi; .cfi_adjust_cfa_offset 4; .cfi_rel_offset esi, 0
  push edi; .cfi_adjust_cfa_offset 4; .cfi_rel_offset edi, 0
  push edx; .cfi_adjust_cfa_offset 4
  push eax; .cfi_adjust_cfa_offset 4
  mov esi, ecx
  mov edi, ecx
  bsr ecx, ecx
  xor ecx, 31
  shld edi, ebx, cl
  shrd eax, edx, 1
  shr edx, 1
  div edi
  xor ecx, 31
  shr eax, cl
  sub eax, 1
  adc eax, 0
  mov edi, eax
  mul ebx
  mov ecx, esi
  imul ecx, edi
  add edx, ecx
  sub [esp], eax
  sbb [esp+4], edx
  pop eax; .cfi_adjust_cfa_offset -4
  pop ecx; .cfi_adjust_cfa_offset -4
  sub eax, ebx
  sbb ecx, esi
  jae 3f
  add eax, ebx
  adc ecx, esi
  dec edi
3:mov ebx, eax
  lea eax, [edi+1]
  xor edx, edx
  pop edi; .cfi_adjust_cfa_offset -4
  pop esi; .cfi_adjust_cfa_offset -4
  ret`;

const applySign = (upper: string, lower: string, sign: string): string =>
  `xor ${lower}, ${sign}; xor ${upper}, ${sign}; sub ${lower}, ${sign}; sbb ${upper}, ${sign}`;

export const DIVIDE_SIGNED = `
  push esi; .cfi_adjust_cfa_offset 4; .cfi_rel_offset esi, 0
  push edi; .cfi_adjust_cfa_offset 4; .cfi_rel_offset edi, 0
  mov esi, edx
  sar esi, 31
  mov edi, ecx
  sar edi, 31
  ${applySign('edx', 'eax', 'esi')}
  ${applySign('ecx', 'ebx', 'edi')}
  call __divide_unsigned_64
  xor edi, esi
  ${applySign('edx', 'eax', 'edi')}
  ${applySign('ecx', 'ebx', 'esi')}
  pop edi; .cfi_adjust_cfa_offset -4
  pop esi; .cfi_adjust_cfa_offset -4
  ret`;

/** Writes the `edx` bytes at `ecx` or `rsi` to standard error, and faults. */
const REPORT = {
  32: 'mov ebx, 2; mov eax, 4; int 0x80; ud2',
  64: 'mov edi, 2; mov eax, 1; syscall; ud2',
};

export function writeRoutines(output: Output<CodeStream>): void {
  const { stream, routines } = output;
  const sources: Readonly<Record<string, string>> = {
    __divide_unsigned_64: DIVIDE_UNSIGNED,
    __divide_signed_64: DIVIDE_SIGNED,
    __report_stack_mismatch: REPORT[stream.mode],
  };
  if (routines.has('__divide_signed_64')) routines.add('__divide_unsigned_64');
  for (const name of routines) {
    output.enterSection('.text', { name });
    output.define({ name, linkage: 'internal' }, 'function');
    assemble(`.cfi_startproc\n${sources[name]}\n.cfi_endproc`, stream, { syntax: 'intel' });
    stream.endSymbol(name);
  }
}
