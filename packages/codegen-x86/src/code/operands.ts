import { Anchor, type FramePlace, type Register } from '@callframe/codegen';
import type { Fixup, Immediate, Label, Modifier } from '@callframe/isa-x86';

export const NO_REGISTER = -1;

/** A reference to a label's address. */
export function fixupFor(symbol: Label, modifier?: Modifier): Fixup {
  return { symbol, minus: undefined, modifier };
}

/** `anchor + symbol + base + index * scale + displacement`. An anchor takes the place of a base. */
export class Address {
  readonly kind = 'address';
  base: Register = NO_REGISTER;
  index: Register = NO_REGISTER;
  scale = 1;
  displacement = 0;
  anchor = Anchor.None;
  local = 0;
  symbol: Fixup | undefined = undefined;

  static in(base: Register, displacement = 0): Address {
    const address = new Address();
    address.base = base;
    address.displacement = displacement;
    return address;
  }

  static at({ anchor, local, displacement }: FramePlace): Address {
    const address = Address.in(NO_REGISTER, displacement);
    address.anchor = anchor;
    address.local = local;
    return address;
  }

  static of(symbol: Fixup): Address {
    const address = new Address();
    address.symbol = symbol;
    return address;
  }

  plus(offset: number): Address {
    const address = Address.at(this);
    address.displacement += offset;
    address.base = this.base;
    address.index = this.index;
    address.scale = this.scale;
    address.symbol = this.symbol;
    return address;
  }
}

/** Where an instruction finds a value: in a register, in memory, or in the instruction itself. */
export type Source = Register | Address | Immediate;

export function isImmediate(source: Source): source is Immediate {
  return typeof source !== 'number' && source.kind === 'immediate';
}

export function isMemory(source: Source): source is Address {
  return typeof source !== 'number' && source.kind === 'address';
}

/** How a value is rematerialised. Its address, if it has one, uses no register. */
export type Remat =
  /** The constants 0 and -1 may also go to a vector register. */
  | { readonly kind: 'constant'; readonly value: Immediate; readonly size: number }
  | { readonly kind: 'address'; readonly address: Address }
  | { readonly kind: 'load'; readonly address: Address; readonly size: number };
