import type { Convention } from '@callframe/codegen-x86';

function vectors(first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `xmm${first + index}`);
}

/** The System V ABI for x86-64, section 3.2. */
export const systemV: Convention = {
  name: 'sysv_abi',
  integerRegisters: ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'],
  floatRegisters: vectors(0, 7),
  integerResults: ['rax', 'rdx'],
  floatResults: vectors(0, 1),
  preserved: ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'],
  cleanup: 'caller',
  aggregates: 'eightbytes',
  variadics: 'count-vectors',
};

/** Microsoft's x64 convention, as gcc has it on Linux. */
export const microsoft: Convention = {
  name: 'ms_abi',
  integerRegisters: ['rcx', 'rdx', 'r8', 'r9'],
  floatRegisters: vectors(0, 3),
  integerResults: ['rax'],
  floatResults: ['xmm0'],
  preserved: ['rbx', 'rbp', 'rsi', 'rdi', 'r12', 'r13', 'r14', 'r15', ...vectors(6, 15)],
  cleanup: 'caller',
  aggregates: 'by-size',
  variadics: 'mirror-floats',
  positional: true,
};
