import {
  constantInstruction,
  type Instruction,
  instructionSize,
  type Member,
  type Mnemonic,
  plainInstruction,
} from '@callframe/isa-jvm';
import type { Block, Kind, Routine, Step } from './routine.ts';

const PREFIXES = { I: 'i', J: 'l', F: 'f', D: 'd' } as const;
const CONSTANT_KINDS = { I: 'int', F: 'float', D: 'double' } as const;

/** The mnemonic of an operation for one kind: `typed('J', 'add')` is `ladd`. */
export function typed(kind: Kind, stem: string): Mnemonic {
  return (PREFIXES[kind] + stem) as Mnemonic;
}

export function plain(...mnemonics: Mnemonic[]): Step[] {
  return mnemonics.map(plainInstruction);
}

/** Java's cast from one kind to another. */
export function cast(from: Kind, to: Kind): Step[] {
  return from === to ? [] : plain(typed(from, `2${PREFIXES[to]}`));
}

export function constant(kind: Kind, value: number | bigint): Step {
  return constantInstruction(
    kind === 'J' ? { kind: 'long', value: BigInt(value) } : { kind: CONSTANT_KINDS[kind], value: Number(value) },
  );
}

export function integer(value: number): Instruction {
  return constantInstruction({ kind: 'int', value: value | 0 });
}

/** Adds a constant to the int on the stack. */
export function plus(amount: number): Step[] {
  return amount === 0 ? [] : [integer(amount), plainInstruction('iadd')];
}

export function discard(kind: Kind): Step {
  return plainInstruction(widthOf(kind) === 2 ? 'pop2' : 'pop');
}

export function invoke(member: Member): Instruction {
  return { form: 'member', mnemonic: 'invokestatic', member };
}

export function getStatic(member: Member): Instruction {
  return { form: 'member', mnemonic: 'getstatic', member };
}

export function putStatic(member: Member): Instruction {
  return { form: 'member', mnemonic: 'putstatic', member };
}

/** How many locals, or cells of the operand stack, a value takes. */
export function widthOf(kind: Kind): number {
  return kind === 'J' || kind === 'D' ? 2 : 1;
}

/** Whether a `tableswitch` for these ascending keys is no longer than a `lookupswitch`. */
export function areDense(keys: readonly number[]): boolean {
  return keys.length > 0 && keys[keys.length - 1] - keys[0] < 2 * keys.length;
}

function sizeOfStep(step: Step): number {
  if ('mnemonic' in step) return instructionSize(step);
  return 'variable' in step ? 2 : 0;
}

/** About how many bytes a block takes. */
export function sizeOfBlock({ moves, steps, exit }: Block): number {
  let size = 4 * moves.length + 3;
  for (const step of steps) size += sizeOfStep(step);
  if (exit.kind !== 'switch') return size;
  const { keys } = exit;
  return size + 16 + (areDense(keys) ? 4 * (keys[keys.length - 1] - keys[0]) : 8 * keys.length);
}

export function sizeOfRoutine({ blocks }: Routine): number {
  return blocks.reduce((size, block) => size + sizeOfBlock(block), 0);
}
