/** A calling convention, with the facts that its specification gives. They do not come from our backends. */
export interface Subject {
  readonly convention: string;
  readonly bits: 32 | 64;
  readonly preserved: readonly string[];
  /** Registers that a callee may change, and that carry no result. */
  readonly scratch: readonly string[];
}

function vectors(first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `xmm${first + index}`);
}

const PRESERVED_64 = ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'];
const SCRATCH_64 = ['rcx', 'r8', 'r9', 'r10', 'r11'];

export const SUBJECTS: readonly Subject[] = [
  {
    convention: 'sysv_abi',
    bits: 64,
    preserved: PRESERVED_64,
    scratch: [...SCRATCH_64, 'rsi', 'rdi', ...vectors(2, 15)],
  },
  {
    convention: 'ms_abi',
    bits: 64,
    preserved: [...PRESERVED_64, 'rsi', 'rdi', ...vectors(6, 15)],
    scratch: [...SCRATCH_64, 'rdx', ...vectors(1, 5)],
  },
  ...['cdecl', 'stdcall', 'fastcall', 'thiscall'].map(
    (convention): Subject => ({
      convention,
      bits: 32,
      preserved: ['ebx', 'ebp', 'esi', 'edi'],
      scratch: ['ecx', ...vectors(0, 7)],
    }),
  ),
];
