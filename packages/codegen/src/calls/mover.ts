// Carries values to and from the registers that a call plan names.
import { isScalar, type Parameter, type Value } from '@callframe/ir';
import type { FramePlace } from '../frame/contents.ts';
import { Access, INTEGER_CLASS, type Register } from '../machine-code.ts';
import type { Selection } from '../select/selection.ts';
import { ON_STACK, type Part } from './plan.ts';

/** Conventions widen a narrower integer to this size, where its parameter says how. */
export const EXTENDED_ARGUMENT_SIZE = 4;

/** A target's own form of an address. */
export interface Offsettable<Address> {
  plus(offset: number): Address;
}

/** The instructions with which the kit moves arguments and results. Each method selects them at the current point. */
export interface Mover<S extends Selection, Address extends Offsettable<Address>> {
  /** The address of a place on the stack, the address in a register, and the address that an IR pointer holds. */
  atPlace(place: FramePlace): Address;
  atRegister(register: Register): Address;
  atPointer(s: S, pointer: Value): Address;

  /** Gives an IR value what lies at an address. */
  load(s: S, value: Value, address: Address): void;
  store(s: S, address: Address, value: Value): void;
  copyMemory(s: S, to: Address, from: Address, size: number): void;
  /** Loads or stores the low bytes of a register. The size may be odd, and no byte beyond it is touched. */
  loadPart(s: S, address: Address, size: number, registerClass: number): Register;
  storePart(s: S, address: Address, register: Register, size: number, registerClass: number): void;
  /** A remat that loads from a place on the stack. */
  loadRemat(s: S, place: FramePlace, size: number): Register;
  /** A narrow integer in a register, widened to 32 bits. */
  extend(s: S, value: Value, isSigned: boolean): Register;
  /** The bits of a float in an integer register. */
  bitsOfFloat(s: S, value: Value): Register;

  /** For a machine that returns some results on a stack of registers, which the allocator does not manage. */
  readonly registerStack?: {
    /** The number that stands for the top of that stack in a call plan. */
    readonly top: Register;
    push(s: S, value: Value): void;
    pushFrom(s: S, address: Address): void;
    pop(s: S, value: Value): void;
    popTo(s: S, address: Address): void;
  };
}

/** Values on their way to machine registers. All are computed before any of those registers is tied up. */
export class OutgoingRegisters {
  private readonly registers: Register[] = [];
  private readonly sources: Register[] = [];

  constructor(private readonly s: Selection) {}

  /** `source` is a virtual register or a remat. */
  add(register: Register, source: Register): void {
    this.registers.push(register);
    this.sources.push(source);
  }

  /** Copies each value to its register. The instruction that reads them must come next. */
  copy(): void {
    const { s, registers, sources } = this;
    for (let index = 0; index < registers.length; index++) s.copy(registers[index], sources[index]);
  }

  /** Makes the latest instruction read the registers. */
  imply(): void {
    for (const register of this.registers) this.s.implies(register, Access.Read);
  }
}

/** A register or a remat for a scalar, widened if its parameter says how. */
export function widened<S extends Selection, A extends Offsettable<A>>(
  s: S,
  mover: Mover<S, A>,
  value: Value,
  { extension }: Parameter,
): Register {
  const isWidened = extension && s.size(value) < EXTENDED_ARGUMENT_SIZE;
  return isWidened ? mover.extend(s, value, extension === 'sign') : s.copySource(value);
}

/** Adds to `outgoing` the parts of a value that travel in registers. */
export function sendValue<S extends Selection, A extends Offsettable<A>>(
  s: S,
  mover: Mover<S, A>,
  outgoing: OutgoingRegisters,
  value: Value,
  parameter: Parameter,
  parts: readonly Part[],
): void {
  const { registerStack } = mover;
  // Parts on the register stack are listed from the top down, so the last is pushed first.
  const isStacked = parts.length > 1 && parts[0].register === registerStack?.top;
  for (const { register, offset, size } of isStacked ? parts.toReversed() : parts) {
    if (register === ON_STACK) continue;
    const registerClass = s.unit.machine.classOf(register);
    if (!isScalar(parameter.type)) {
      const address = mover.atPointer(s, value).plus(offset);
      if (register === registerStack?.top) registerStack.pushFrom(s, address);
      else outgoing.add(register, mover.loadPart(s, address, size, registerClass));
    } else if (register === registerStack?.top) {
      registerStack.push(s, value);
    } else if (registerClass === INTEGER_CLASS && s.classOf(value) !== INTEGER_CLASS) {
      outgoing.add(register, mover.bitsOfFloat(s, value));
    } else {
      outgoing.add(register, offset > 0 ? s.upperSource(value) : widened(s, mover, value, parameter));
    }
  }
}

/** Takes a scalar from the registers in which it has arrived. */
export function receiveScalar<S extends Selection, A extends Offsettable<A>>(
  s: S,
  { registerStack }: Mover<S, A>,
  value: Value,
  parts: readonly Part[],
): void {
  for (const { register, offset } of parts) {
    if (register === registerStack?.top) registerStack.pop(s, value);
    else if (offset === 0 && s.isLowerNeeded(value)) s.copy(s.result(value), register);
    else if (offset > 0 && s.isUpperNeeded(value)) s.copy(s.upperResult(value), register);
  }
}

/** Frees the registers in which an aggregate has arrived, and gives a function that stores it later. */
export function receiveAggregate<S extends Selection, A extends Offsettable<A>>(
  s: S,
  mover: Mover<S, A>,
  parts: readonly Part[],
): (address: A) => void {
  const { machine } = s.unit;
  const { registerStack } = mover;
  const held = parts.map(({ register, size }) => {
    if (register === registerStack?.top) return register;
    const copy = s.temporary(Math.max(size, s.word), machine.classOf(register));
    s.copy(copy, register);
    return copy;
  });
  return (address) => {
    for (const [index, { register, offset, size }] of parts.entries()) {
      if (register === registerStack?.top) registerStack.popTo(s, address.plus(offset));
      else mover.storePart(s, address.plus(offset), held[index], size, machine.classOf(register));
    }
  };
}
