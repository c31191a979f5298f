import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import type { Immediate, Label } from '../model/immediate.ts';

export interface SymbolTerm {
  readonly symbol: Label;
  readonly isNegative: boolean;
  readonly modifier?: string;
}

export interface RegisterTerm {
  readonly register: number;
  /** Absent if the register is not multiplied. */
  readonly scale?: number;
}

/** The value of an expression: a sum of a constant, addresses and, where a dialect allows them, registers. */
export interface Value {
  readonly constant: bigint;
  readonly symbols: readonly SymbolTerm[];
  readonly registers: readonly RegisterTerm[];
}

const NONE: readonly never[] = [];

/** An error that the assembler places at the current statement. */
export function invalidExpression(message: string): CompileError {
  return compileError('invalid-expression', message);
}

/** A constant, wrapped to 64 bits. */
export function constantValue(value: bigint | number): Value {
  return { constant: BigInt.asIntN(64, BigInt(value)), symbols: NONE, registers: NONE };
}

/** The address of a label. */
export function symbolValue(symbol: Label, modifier?: string): Value {
  return { constant: 0n, symbols: [{ symbol, isNegative: false, modifier }], registers: NONE };
}

/** A register, by the instruction set's own number for it. */
export function registerValue(register: number): Value {
  return { constant: 0n, symbols: NONE, registers: [{ register }] };
}

export function isConstant({ symbols, registers }: Value): boolean {
  return symbols.length === 0 && registers.length === 0;
}

export function negate(value: Value): Value {
  if (value.registers.length > 0) throw invalidExpression('a register cannot be subtracted');
  return {
    ...constantValue(-value.constant),
    symbols: value.symbols.map((term) => ({ ...term, isNegative: !term.isNegative })),
  };
}

/** Something that knows the distances between some labels before layout. */
interface Distances {
  distance(to: Label, from: Label): number | undefined;
}

/** A sum. `a - b` becomes a constant if the distance between the labels is known. */
export function add(known: Distances, left: Value, right: Value): Value {
  let total = left.constant + right.constant;
  const symbols = [...left.symbols];
  for (const term of right.symbols) {
    const apart = (other: SymbolTerm): number | undefined =>
      other.isNegative === term.isNegative || other.modifier || term.modifier
        ? undefined
        : known.distance(term.symbol, other.symbol);
    const partner = symbols.findIndex((other) => apart(other) !== undefined);
    if (partner < 0) symbols.push(term);
    else total += BigInt((apart(symbols.splice(partner, 1)[0]) ?? 0) * (term.isNegative ? -1 : 1));
  }
  const registers = [...left.registers, ...right.registers];
  if (registers.length > 2) throw invalidExpression('an address can have only two registers');
  if (symbols.length > 8) throw invalidExpression('this expression has too many addresses');
  return { constant: BigInt.asIntN(64, total), symbols, registers };
}

export function multiply(left: Value, right: Value): Value {
  const [factor, other] = isConstant(left) ? [left, right] : [right, left];
  if (!isConstant(factor) || other.symbols.length > 0) throw invalidExpression('an address cannot be multiplied');
  const registers = other.registers.map(({ register, scale = 1 }) => ({
    register,
    scale: scale * Number(factor.constant),
  }));
  return { ...constantValue(other.constant * factor.constant), registers };
}

export function fromImmediate({ value, fixup }: Immediate): Value {
  if (!fixup) return constantValue(value);
  const symbols: SymbolTerm[] = [{ symbol: fixup.symbol, isNegative: false, modifier: fixup.modifier }];
  if (fixup.minus !== undefined) symbols.push({ symbol: fixup.minus, isNegative: true });
  return { ...constantValue(value), symbols };
}

/** The constant and the addresses of a value, in the one shape that an object file can hold. */
export function toImmediate({ constant, symbols }: Value): Immediate {
  const value = Number.isSafeInteger(Number(constant)) ? Number(constant) : constant;
  if (symbols.length === 0) return { kind: 'immediate', value, fixup: undefined };
  const added = symbols.filter(({ isNegative }) => !isNegative);
  const subtracted = symbols.filter(({ isNegative }) => isNegative);
  if (added.length !== 1 || subtracted.length > 1 || subtracted[0]?.modifier) {
    throw invalidExpression('an expression can add one address and subtract one, and no more');
  }
  return {
    kind: 'immediate',
    value,
    fixup: { symbol: added[0].symbol, minus: subtracted[0]?.symbol, modifier: added[0].modifier },
  };
}
