import type { Fixup, Immediate } from '@callframe/object';
import type { Register } from './register.ts';

/** An instruction as assembly writes it. Aliases such as `mov`, `cmp` and `b.eq` are mnemonics too. */
export interface Instruction {
  readonly mnemonic: string;
  readonly operands: readonly Operand[];
}

/** A string is a condition, the scope of a barrier (`ish`), a system register (`tpidr_el0`) or another such name. */
export type Operand = Register | Immediate | Memory | Shift | Lane | RegisterList | FloatImmediate | Literal | string;

/** The conditions, in the order of their codes. Each even one is followed by its opposite. */
export const CONDITIONS = [
  'eq',
  'ne',
  'cs',
  'cc',
  'mi',
  'pl',
  'vs',
  'vc',
  'hi',
  'ls',
  'ge',
  'lt',
  'gt',
  'le',
  'al',
  'nv',
] as const;

/** `hs` and `lo` are the names of `cs` and `cc` after an unsigned comparison. */
export type Condition = (typeof CONDITIONS)[number] | 'hs' | 'lo';

/** A condition's four bits, or -1 if the name is not one. */
export function conditionCode(name: string): number {
  return name === 'hs' ? 2 : name === 'lo' ? 3 : (CONDITIONS as readonly string[]).indexOf(name);
}

/** The condition that holds when this one does not. */
export function opposite(condition: Condition): Condition {
  return CONDITIONS[conditionCode(condition) ^ 1];
}

/** The shifts and the extensions, each in the order of their codes. */
export const SHIFTS = ['lsl', 'lsr', 'asr', 'ror', 'msl'] as const;
export const EXTENSIONS = ['uxtb', 'uxth', 'uxtw', 'uxtx', 'sxtb', 'sxth', 'sxtw', 'sxtx'] as const;

/** Shifts or extends the operand before it, as in `add x0, x1, w2, sxtw #2`. */
export interface Shift {
  readonly kind: 'shift';
  readonly operator: (typeof SHIFTS)[number] | (typeof EXTENSIONS)[number];
  readonly amount: number | undefined;
}

export function shift(operator: Shift['operator'], amount?: number): Shift {
  return { kind: 'shift', operator, amount };
}

/** An address: the base plus either `value` and its fixup, or an index register. */
export interface Memory {
  readonly kind: 'memory';
  readonly base: Register;
  readonly value: number;
  readonly fixup: Fixup | undefined;
  readonly index: Register | undefined;
  readonly shift: Shift | undefined;
  /** `pre` and `post` write the sum back to the base. With `post`, the access is at the old base. */
  readonly indexing: 'offset' | 'pre' | 'post';
}

/** `[base, #offset]`, `[base, #offset]!` or `[base], #offset`. The offset may be an address with a modifier. */
export function memory(
  base: Register,
  offset: number | Immediate = 0,
  indexing: Memory['indexing'] = 'offset',
): Memory {
  const value = typeof offset === 'number' ? offset : Number(offset.value);
  const fixup = typeof offset === 'number' ? undefined : offset.fixup;
  return { kind: 'memory', base, value, fixup, index: undefined, shift: undefined, indexing };
}

/** `[base, index]`, or with a shift as in `[base, w1, sxtw #2]`. */
export function indexed(base: Register, index: Register, shift?: Shift): Memory {
  return { kind: 'memory', base, value: 0, fixup: undefined, index, shift, indexing: 'offset' };
}

/** One lane of a vector. The register's view gives the lane's size, so `v1.s[2]` is lane 2 of `s1`. */
export interface Lane {
  readonly kind: 'lane';
  readonly register: Register;
  readonly index: number;
}

export function lane(register: Register, index: number): Lane {
  return { kind: 'lane', register, index };
}

/** Consecutive registers, as in `{v0.4s, v1.4s}`. With an index it is one lane of each, viewed as in `Lane`. */
export interface RegisterList {
  readonly kind: 'list';
  readonly first: Register;
  readonly count: number;
  readonly index: number | undefined;
}

export function registerList(first: Register, count: number = 1, index?: number): RegisterList {
  return { kind: 'list', first, count, index };
}

/** The constant of `fmov`, or the zero of a comparison. */
export interface FloatImmediate {
  readonly kind: 'float';
  readonly value: number;
}

export function floatImmediate(value: number): FloatImmediate {
  return { kind: 'float', value };
}

/** The `=value` of `ldr x0, =value`, which loads the value from a literal pool. */
export interface Literal {
  readonly kind: 'literal';
  readonly value: Immediate;
}
