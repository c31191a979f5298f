import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import type { Immediate, Label } from '@callframe/object';
import { OFFSET_TABLE } from '../abi/choose-relocation.ts';
import type { Register } from '../instructions/register.ts';
import type { Context } from './context.ts';

export interface SymbolTerm {
  readonly symbol: Label;
  readonly isNegative: boolean;
  readonly modifier?: string;
}

export interface RegisterTerm {
  readonly register: Register;
  /** Absent if the register is not multiplied. */
  readonly scale?: number;
}

/** What an expression comes to: a sum of a constant, addresses and, in Intel syntax, registers. */
export interface Value {
  readonly constant: bigint;
  readonly symbols: readonly SymbolTerm[];
  readonly registers: readonly RegisterTerm[];
}

const NONE: readonly never[] = [];

export function invalidExpression(message: string): CompileError {
  return compileError('invalid-expression', message);
}

export function constant(value: bigint | number): Value {
  return { constant: BigInt.asIntN(64, BigInt(value)), symbols: NONE, registers: NONE };
}

export function symbolValue(symbol: Label, modifier?: string): Value {
  return { constant: 0n, symbols: [{ symbol, isNegative: false, modifier }], registers: NONE };
}

export function registerValue(register: Register): Value {
  return { constant: 0n, symbols: NONE, registers: [{ register }] };
}

export function isConstant({ symbols, registers }: Value): boolean {
  return symbols.length === 0 && registers.length === 0;
}

export function negate(value: Value): Value {
  if (value.registers.length > 0) throw invalidExpression('a register cannot be subtracted');
  return {
    ...constant(-value.constant),
    symbols: value.symbols.map((term) => ({ ...term, isNegative: !term.isNegative })),
  };
}

/** A sum, in which labels a known distance apart cancel. */
export function add(context: Context, left: Value, right: Value): Value {
  let total = left.constant + right.constant;
  const symbols = [...left.symbols];
  for (const term of right.symbols) {
    const apart = (other: SymbolTerm): number | undefined =>
      other.isNegative === term.isNegative || other.modifier || term.modifier
        ? undefined
        : context.distance(term.symbol, other.symbol);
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
  return { ...constant(other.constant * factor.constant), registers };
}

export function fromImmediate({ value, fixup }: Immediate): Value {
  if (!fixup) return constant(value);
  const symbols: SymbolTerm[] = [{ symbol: fixup.symbol, isNegative: false, modifier: fixup.modifier }];
  if (fixup.minus !== undefined) symbols.push({ symbol: fixup.minus, isNegative: true });
  return { ...constant(value), symbols };
}

/** The constant and the addresses of a value, in the one shape that an object file can hold. */
export function toImmediate(context: Context, { constant, symbols }: Value): Immediate {
  const value = Number.isSafeInteger(Number(constant)) ? Number(constant) : constant;
  if (symbols.length === 0) return { kind: 'immediate', value, fixup: undefined };
  let added = symbols.filter(({ isNegative }) => !isNegative);
  const subtracted = symbols.filter(({ isNegative }) => isNegative);
  // The table's symbol already counts from this instruction, so adding this instruction's address cancels that.
  if (
    added.length === 2 &&
    subtracted.length === 1 &&
    added[0].symbol === OFFSET_TABLE &&
    context.distance(added[1].symbol) === 0
  )
    added = [added[0]];
  if (added.length !== 1 || subtracted.length > 1 || subtracted[0]?.modifier) {
    throw invalidExpression('an expression can add one address and subtract one, and no more');
  }
  return {
    kind: 'immediate',
    value,
    fixup: { symbol: added[0].symbol, minus: subtracted[0]?.symbol, modifier: added[0].modifier },
  };
}
