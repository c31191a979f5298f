// How a static link rewrites x86 code.
//
// Code that may go into a shared library asks `__tls_get_addr`, or a descriptor, for the address of a thread-local
// variable. In a static program every such variable is a constant distance from the thread pointer, so each sequence
// that the ABI prescribes becomes one of the same length that makes no call.

import type { Relaxation, Rewrite } from '@callframe/elf';
import { type Relocation, type RelocationKind, relocationKind, type Section, SectionFlag } from '@callframe/object';
import { R32, R64 } from './relocations.ts';

/** In a pattern, this matches any byte. */
const ANY = -1;
const FIELD = [ANY, ANY, ANY, ANY];
const ZEROS = [0, 0, 0, 0];

interface Sequence {
  /** The code before the relocation's place. */
  readonly before: readonly number[];
  /** The code from that place on. */
  readonly after: readonly number[];
  readonly replacement: readonly number[];
  /** If given, the last four bytes of the replacement get this relocation, for the variable's offset. */
  readonly kind?: RelocationKind;
}

/** Replaces the first of the sequences that matches. `bias` undoes the addend of a relative field. */
function replacing(bias: number, ...sequences: Sequence[]): Relaxation {
  return ({ bytes }, { offset, symbol, addend }) => {
    for (const { before, after, replacement, kind } of sequences) {
      const start = offset - before.length;
      if (![...before, ...after].every((byte, index) => byte === ANY || byte === bytes[start + index])) continue;
      const relocations = kind ? [{ offset: replacement.length - 4, kind, symbol, addend: addend + bias }] : [];
      return { start, length: replacement.length, bytes: replacement, relocations };
    }
    return undefined;
  };
}

/** In code, keeps the instruction and changes its relocation to `kind`. */
function changeKind({ flags }: Section, relocation: Relocation, kind: RelocationKind): Rewrite | undefined {
  if (!(flags & SectionFlag.Execute)) return undefined;
  const bytes = new Array<number>(kind.size).fill(0);
  return { start: relocation.offset, length: kind.size, bytes, relocations: [{ ...relocation, offset: 0, kind }] };
}

/** `call [rax]` through a descriptor becomes a no-op, as rax already holds the offset. */
const DESCRIPTOR_CALL = replacing(0, { before: [], after: [0xff, 0x10], replacement: [0x66, 0x90] });

/** mov rax, fs:[0] */
const THREAD_POINTER_64 = [0x64, 0x48, 0x8b, 0x04, 0x25, ...ZEROS];
/** mov rax, fs:[0]; lea rax, [rax + x@tpoff] */
const VARIABLE_64 = { replacement: [...THREAD_POINTER_64, 0x48, 0x8d, 0x80, ...ZEROS], kind: R64.TPOFF32 };
/** lea rdi, [rip + …] */
const LEA_RDI = [0x48, 0x8d, 0x3d];

/** `lea reg, [rip + x@tlsdesc]` becomes `mov reg, x@tpoff`. The register moves from ModRM's reg field to its r/m. */
const descriptorAddress64: Relaxation = ({ bytes }, { offset, symbol, addend }) => {
  const [rex, opcode, modRm] = bytes.subarray(Math.max(0, offset - 3), offset);
  if (opcode !== 0x8d) return undefined;
  return {
    start: offset - 3,
    length: 7,
    bytes: [0x48 | ((rex >> 2) & 1), 0xc7, 0xc0 | ((modRm >> 3) & 7), ...ZEROS],
    relocations: [{ offset: 3, kind: R64.TPOFF32, symbol, addend: addend + 4 }],
  };
};

export const RELAXATIONS_64: ReadonlyMap<RelocationKind, Relaxation> = new Map([
  // Each sequence has two forms: its call is direct, or goes through the GOT.
  [
    R64.TLSGD,
    replacing(
      4,
      { before: [0x66, ...LEA_RDI], after: [...FIELD, 0x66, 0x66, 0x48, 0xe8], ...VARIABLE_64 },
      { before: [0x66, ...LEA_RDI], after: [...FIELD, 0x66, 0x48, 0xff, 0x15], ...VARIABLE_64 },
    ),
  ],
  // The call that gave the start of the module's variables now gives the thread pointer, and offsets count from that.
  [
    R64.TLSLD,
    replacing(
      4,
      { before: LEA_RDI, after: [...FIELD, 0xe8], replacement: [0x66, 0x66, 0x66, ...THREAD_POINTER_64] },
      { before: LEA_RDI, after: [...FIELD, 0xff, 0x15], replacement: [0x66, 0x66, 0x66, 0x66, ...THREAD_POINTER_64] },
    ),
  ],
  [R64.DTPOFF32, (section, relocation) => changeKind(section, relocation, R64.TPOFF32)],
  [R64.DTPOFF64, (section, relocation) => changeKind(section, relocation, R64.TPOFF64)],
  [R64.GOTPC32_TLSDESC, descriptorAddress64],
  [R64.TLSDESC_CALL, DESCRIPTOR_CALL],
]);

/** mov eax, gs:[0] */
const THREAD_POINTER_32 = [0x65, 0xa1, ...ZEROS];
/** mov eax, gs:[0]; lea eax, [eax + x@ntpoff] */
const VARIABLE_32 = { replacement: [...THREAD_POINTER_32, 0x8d, 0x80, ...ZEROS], kind: R32.TLS_LE };
/** lea eax, [reg + …] */
const LEA_EAX = [0x8d, ANY];

/** `lea reg, [ebx + x@tlsdesc]` loses its base register, and becomes `lea reg, [x@ntpoff]`. */
const descriptorAddress32: Relaxation = ({ bytes }, relocation) => {
  const { offset } = relocation;
  if (bytes[offset - 2] !== 0x8d) return undefined;
  const relocations = [{ ...relocation, offset: 1, kind: R32.TLS_LE }];
  return { start: offset - 1, length: 5, bytes: [(bytes[offset - 1] & 0x38) | 0x05, ...ZEROS], relocations };
};

const GOT_ENTRY_ADDRESS = relocationKind('R_386_GOT32', 4, { operand: 'got-entry' });

/** `f@GOT` is the entry's whole address in an instruction without a base register, as its ModRM byte shows. */
const tableEntry32: Relaxation = (section, relocation) =>
  (section.bytes[relocation.offset - 1] & 0xc7) === 0x05
    ? changeKind(section, relocation, GOT_ENTRY_ADDRESS)
    : undefined;

export const RELAXATIONS_32: ReadonlyMap<RelocationKind, Relaxation> = new Map([
  [
    R32.TLS_GD,
    replacing(
      0,
      { before: [0x8d, 0x04, 0x1d], after: [...FIELD, 0xe8], ...VARIABLE_32 },
      { before: LEA_EAX, after: [...FIELD, 0xe8, ...FIELD, 0x90], ...VARIABLE_32 },
      { before: LEA_EAX, after: [...FIELD, 0xff], ...VARIABLE_32 },
    ),
  ],
  [
    R32.TLS_LDM,
    replacing(
      0,
      { before: LEA_EAX, after: [...FIELD, 0xe8], replacement: [...THREAD_POINTER_32, 0x0f, 0x1f, 0x44, 0, 0] },
      { before: LEA_EAX, after: [...FIELD, 0xff], replacement: [...THREAD_POINTER_32, 0x66, 0x0f, 0x1f, 0x44, 0, 0] },
    ),
  ],
  [R32.TLS_LDO_32, (section, relocation) => changeKind(section, relocation, R32.TLS_LE)],
  [R32.TLS_GOTDESC, descriptorAddress32],
  [R32.TLS_DESC_CALL, DESCRIPTOR_CALL],
  [R32.GOT32, tableEntry32],
  [R32.GOT32X, tableEntry32],
]);
