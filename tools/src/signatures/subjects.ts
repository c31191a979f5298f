/** A calling convention, with the facts that its specification gives. They do not come from our backends. */
export interface Subject {
  readonly convention: string;
  readonly target: string;
  readonly bits: 32 | 64;
  readonly preserved: readonly string[];
  /** Registers that a callee may change, and that carry no result. */
  readonly scratch: readonly string[];
}

function numbered(first: number, last: number, prefix = 'xmm'): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `${prefix}${first + index}`);
}

const PRESERVED_64 = ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'];
const SCRATCH_64 = ['rcx', 'r8', 'r9', 'r10', 'r11'];

export const SUBJECTS: readonly Subject[] = [
  {
    convention: 'sysv_abi',
    target: 'x86-64',
    bits: 64,
    preserved: PRESERVED_64,
    scratch: [...SCRATCH_64, 'rsi', 'rdi', ...numbered(2, 15)],
  },
  {
    convention: 'ms_abi',
    target: 'x86-64',
    bits: 64,
    preserved: [...PRESERVED_64, 'rsi', 'rdi', ...numbered(6, 15)],
    scratch: [...SCRATCH_64, 'rdx', ...numbered(1, 5)],
  },
  ...['cdecl', 'stdcall', 'fastcall', 'thiscall'].map(
    (convention): Subject => ({
      convention,
      target: 'x86-32',
      bits: 32,
      preserved: ['ebx', 'ebp', 'esi', 'edi'],
      scratch: ['ecx', ...numbered(0, 7)],
    }),
  ),
  {
    convention: 'aapcs64',
    target: 'aarch64',
    bits: 64,
    preserved: [...numbered(19, 29, 'x'), ...numbered(8, 15, 'd')],
    scratch: [...numbered(2, 15, 'x'), 'x18', ...numbered(4, 7, 'q'), ...numbered(16, 31, 'q')],
  },
];
