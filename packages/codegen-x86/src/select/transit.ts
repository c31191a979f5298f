// Carries values to and from the registers that a call plan names.
import { Access, type Register } from '@callframe/codegen';
import { isScalar, type Parameter, type Value } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import type { Address } from '../code/operands.ts';
import { Bank, FIRST_VECTOR } from '../code/registers.ts';
import { ON_STACK, ON_X87_STACK, type Piece } from '../conventions/plan.ts';
import { transfer } from './floats.ts';
import { loadPiece, storePiece } from './memory.ts';
import { upperCopySource } from './pairs.ts';
import type { Selector } from './selector.ts';
import { dropFloat, EXTENDED_SIZE, popFloat, pushFloat } from './x87.ts';

export function bankOf(register: Register): Bank {
  return register < FIRST_VECTOR ? Bank.General : Bank.Vector;
}

/** A register or a recipe for a scalar, extended to 32 bits if its parameter says how. */
export function widened(s: Selector, value: Value, { extension }: Parameter): Register {
  return extension && s.size(value) < 4 ? s.extended(value, extension === 'sign', 4) : s.copySource(value);
}

/** Values on their way to machine registers. All are computed before any of those registers is tied up. */
export class Departures {
  readonly registers: Register[] = [];
  private readonly sources: Register[] = [];
  private readonly selector: Selector;

  constructor(selector: Selector) {
    this.selector = selector;
  }

  add(register: Register, source: Register): void {
    this.registers.push(register);
    this.sources.push(source);
  }

  /** Adds the pieces of a value that do not go on the stack. */
  addValue(value: Value, parameter: Parameter, pieces: readonly Piece[]): void {
    const s = this.selector;
    for (const { register, offset, size } of pieces) {
      if (register === ON_STACK) continue;
      if (!isScalar(parameter.type)) {
        const address = s.address(value).plus(offset);
        if (register === ON_X87_STACK) s.update(Mnemonic.Fld, address, undefined, EXTENDED_SIZE);
        else this.add(register, loadPiece(s, address, size, bankOf(register)));
      } else if (register === ON_X87_STACK) {
        pushFloat(s, value);
      } else if (bankOf(register) !== s.bank(value)) {
        const bits = s.temporary(size);
        transfer(s, bits, s.register(value), size);
        this.add(register, bits);
      } else {
        this.add(register, offset > 0 ? upperCopySource(s, value) : widened(s, value, parameter));
      }
    }
  }

  copy(): void {
    const { selector, registers, sources } = this;
    for (let index = 0; index < registers.length; index++) selector.copy(registers[index], sources[index]);
  }

  /** Makes the latest instruction read them. */
  imply(): void {
    for (const register of this.registers) this.selector.implies(register, Access.Read);
  }
}

/** Takes a scalar from the registers in which it has arrived. */
export function receiveScalar(s: Selector, value: Value, pieces: readonly Piece[]): void {
  for (const { register, offset } of pieces) {
    if (register !== ON_X87_STACK) {
      if (offset > 0 ? s.isUpperNeeded(value) : s.isLowerNeeded(value)) {
        s.copy(offset > 0 ? s.upperResult(value) : s.result(value), register);
      }
    } else if (s.isNeeded(value)) {
      popFloat(s, s.result(value), s.size(value));
    } else {
      dropFloat(s);
    }
  }
}

/** Frees the registers in which an aggregate has arrived, and gives a way to store it later. */
export function receiveAggregate(s: Selector, pieces: readonly Piece[]): (address: Address) => void {
  const held = pieces.map(({ register }) => {
    if (register === ON_X87_STACK) return register;
    const copy = s.temporary(register < FIRST_VECTOR ? s.word : 8, bankOf(register));
    s.copy(copy, register);
    return copy;
  });
  return (address) => {
    for (const [index, { register, offset, size }] of pieces.entries()) {
      if (register === ON_X87_STACK) s.update(Mnemonic.Fstp, address, undefined, EXTENDED_SIZE);
      else storePiece(s, address.plus(offset), held[index], size, bankOf(register));
    }
  };
}
