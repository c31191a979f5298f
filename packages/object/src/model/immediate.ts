/** A place in a program: a symbol's name, or a nameless label from `Stream.newLabel`. */
export type Label = string | number;

/** The part of a value that only layout or linking can work out: the address of `symbol`, less that of `minus`. */
export interface Fixup {
  readonly symbol: Label;
  readonly minus?: Label;
  /** Asks for something other than the symbol's address, as `symbol@got` does. Each processor has its own names. */
  readonly modifier?: string;
}

/** A constant, an address or the target of a direct branch: `value` plus the value of `fixup`. */
export interface Immediate {
  readonly kind: 'immediate';
  readonly value: number | bigint;
  readonly fixup: Fixup | undefined;
}

/** A constant. It may be given signed or unsigned: `-1` and `0xff` are the same byte. */
export function immediate(value: number | bigint): Immediate {
  return { kind: 'immediate', value, fixup: undefined };
}

/** The address of a label, as an operand, a branch target or data. */
export function addressOf(symbol: Label, addend: number = 0, modifier?: string): Immediate {
  return { kind: 'immediate', value: addend, fixup: { symbol, minus: undefined, modifier } };
}

/** The distance from `minus` to `symbol`, as in a relative jump table. */
export function difference(symbol: Label, minus: Label, addend: number = 0): Immediate {
  return { kind: 'immediate', value: addend, fixup: { symbol, minus, modifier: undefined } };
}
