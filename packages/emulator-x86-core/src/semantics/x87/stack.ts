import { doubleFormat, type Format, fromInteger, type Real, singleFormat } from '@callframe/emulator-core/float';
import {
  add,
  and,
  constant,
  type Expression,
  I32,
  isZero,
  loadRaw,
  or,
  shiftRight,
  xor,
} from '@callframe/emulator-core/tree';
import { type Memory, type Operand, registerNumber } from '@callframe/isa-x86';
import { allExceptions } from '../../processor/float-exceptions.ts';
import type { X86Processor } from '../../processor/processor.ts';
import { X86State } from '../../processor/registers.ts';
import { Tag } from '../../processor/x87-unit.ts';
import { type Builder, isMemory } from '../builder.ts';

/*
 * Most x87 instructions are written twice. A tree does the usual case: ordinary numbers, the default rounding and a
 * stack in good order. It leaves all else to a helper, which does the whole of IEEE 754 with big integers.
 */

/** An 80-bit number in a tree. The head holds its sign and exponent, and above those its `Tag`. */
export interface Extended {
  readonly significand: Expression;
  readonly head: Expression;
}

export interface Rounded<Value> {
  readonly value: Value;
  readonly exceptions: Expression;
  /** 1 if its magnitude grew. */
  readonly roundedUp?: Expression;
}

export const ordinaryTag = (Tag.Present | Tag.Ordinary) << 16;
export const controlWord = loadRaw('i32.load', X86State.X87Control);
/** A `Rounding`. */
export const roundingMode = and(shiftRight(controlWord, 10), 3);
export const statusBits = loadRaw('i32.load', X86State.X87Status);
export const pendingExceptions = and(and(statusBits, xor(controlWord, -1)), allExceptions);

/** The register stack, for trees. Indices count from the top as it was when the instruction began. */
export class Stack {
  private readonly build: Builder;
  private readonly top: Expression;

  constructor(build: Builder) {
    this.build = build;
    this.top = build.keep(loadRaw('i32.load', X86State.X87Top));
  }

  /** Takes the slow path unless the register has this tag. */
  read(index: number, tag: Tag): Extended {
    const head = this.build.keep(loadRaw('i32.load', X86State.X87Registers + 8, this.offsetOf(index)));
    this.build.slowPathIf(isZero(and(head, tag << 16)));
    return { head, significand: this.build.keep(loadRaw('i64.load', X86State.X87Registers, this.offsetOf(index))) };
  }

  write(index: number, { significand, head }: Extended): void {
    this.build.storeRaw('i64.store', X86State.X87Registers, significand, this.offsetOf(index));
    this.build.storeRaw('i32.store', X86State.X87Registers + 8, head, this.offsetOf(index));
  }

  push(value: Extended): void {
    this.build.slowPathIf(loadRaw('i32.load16_u', X86State.X87Registers + 10, this.offsetOf(-1)));
    this.write(-1, value);
    this.build.storeRaw('i32.store', X86State.X87Top, this.offsetOf(-1));
  }

  pop(count: number): void {
    for (let index = 0; index < count; index++) {
      this.build.storeRaw('i32.store16', X86State.X87Registers + 10, constant(I32, 0), this.offsetOf(index));
    }
    if (count > 0) this.build.storeRaw('i32.store', X86State.X87Top, this.offsetOf(count));
  }

  /** Notes how a result was rounded. */
  raise({ exceptions, roundedUp }: Rounded<unknown>): void {
    this.build.roundedUp = roundedUp;
    this.build.storeRaw('i32.store', X86State.X87Status, or(statusBits, exceptions));
  }

  private offsetOf(index: number): Expression {
    return index === 0 ? this.top : and(add(this.top, index * 16), 0x70);
  }
}

/** The `i` of `st(i)`. An instruction with no operand means `st(1)`. */
export function stackIndex(operand: Operand | undefined): number {
  return typeof operand === 'number' ? registerNumber(operand) : 1;
}

export function formatOf(operand: Memory): Format {
  return operand.size === 8 ? doubleFormat : singleFormat;
}

/** How a helper reads a register, or a float or integer in memory. */
export function realReader(
  build: Builder,
  operand: Operand | undefined,
  integer: boolean,
): (cpu: X86Processor) => Real {
  if (operand === undefined || !isMemory(operand)) return (cpu) => cpu.x87.get(stackIndex(operand));
  const address = build.address(operand);
  return (cpu) => {
    const bits = cpu.load(cpu.addressIn(address), operand.size);
    return integer ? fromInteger(BigInt.asIntN(operand.size * 8, bits)) : cpu.x87.operand(bits, formatOf(operand));
  };
}
