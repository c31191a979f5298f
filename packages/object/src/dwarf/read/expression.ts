// DWARF's stack machine (DWARF 5, sections 2.5 and 2.6), which computes where a value is.

import { bytesToInteger, Cursor } from './cursor.ts';

/** The registers and memory of one frame. Both give nothing for what is not known. */
export interface FrameState {
  /** By the register's DWARF number. */
  register(number: number): bigint | undefined;
  read(address: number, size: number): Uint8Array | undefined;
}

/** Where `size` bytes of a value are. Without a size, the piece is all that remains of the value. */
export type LocationPiece = { readonly size?: number } & (
  | { readonly kind: 'memory'; readonly address: number }
  | { readonly kind: 'register'; readonly register: number }
  /** The value is stored nowhere, but can be computed. */
  | { readonly kind: 'value'; readonly bytes: Uint8Array }
  /** The value was optimised away, or its description is not supported. */
  | { readonly kind: 'unknown' }
);

/** What an expression can refer to. */
export interface Environment {
  readonly state: FrameState;
  readonly addressSize: number;
  /** How far the program is loaded from the addresses that it was linked for. */
  readonly bias: number;
  frameAddress?(): number | undefined;
  frameBase?(): bigint | undefined;
  indexedAddress?(index: number): number;
}

// biome-ignore format: a table
enum Op {
  Address = 0x03, Load = 0x06, Constant1 = 0x08, Constant8Signed = 0x0f, Unsigned, Signed, Duplicate, Drop, Over, Pick,
  Swap, Rotate, Absolute = 0x19, And, Divide, Subtract, Modulo, Multiply, Negate, Not, Or, Add, AddConstant, ShiftLeft,
  ShiftRight, ShiftRightSigned, Xor, Branch, Equal, AtLeast, Greater, AtMost, Less, NotEqual, Skip, Literal0,
  Register0 = 0x50, Based0 = 0x70, Register = 0x90, FrameBased, Based, Piece, LoadSized, Nothing = 0x96,
  FrameAddress = 0x9c, ImplicitValue = 0x9e, StackValue, AddressIndex = 0xa1,
}

const MOST_STEPS = 10_000;
const UNKNOWN: LocationPiece = { kind: 'unknown' };

/** The little-endian bytes of an integer. */
export function integerToBytes(value: bigint, size: number): Uint8Array {
  return Uint8Array.from({ length: size }, (_, index) => Number(BigInt.asUintN(8, value >> BigInt(index * 8))));
}

/** The operands are unsigned numbers of `bits` bits. Division and comparisons read them as signed. */
function binary(op: Op, left: bigint, right: bigint, bits: number): bigint | undefined {
  const [a, b] = [BigInt.asIntN(bits, left), BigInt.asIntN(bits, right)];
  const count = right > 64n ? 64n : right;
  // biome-ignore format: a table
  switch (op) {
    case Op.And: return left & right;
    case Op.Or: return left | right;
    case Op.Xor: return left ^ right;
    case Op.Add: return left + right;
    case Op.Subtract: return left - right;
    case Op.Multiply: return left * right;
    case Op.Divide: return b === 0n ? undefined : a / b;
    case Op.Modulo: return right === 0n ? undefined : left % right;
    case Op.ShiftLeft: return left << count;
    case Op.ShiftRight: return left >> count;
    case Op.ShiftRightSigned: return a >> count;
    case Op.Equal: return BigInt(a === b);
    case Op.NotEqual: return BigInt(a !== b);
    case Op.Less: return BigInt(a < b);
    case Op.AtMost: return BigInt(a <= b);
    case Op.Greater: return BigInt(a > b);
    case Op.AtLeast: return BigInt(a >= b);
    default: return undefined;
  }
}

function plus(base: bigint | number | undefined, offset: bigint | number): bigint | undefined {
  return base === undefined ? undefined : BigInt(base) + BigInt(offset);
}

/** Carries out an operation that leaves one value, and gives that value. Nothing if it cannot be had. */
function compute(op: Op, cursor: Cursor, stack: bigint[], environment: Environment): bigint | undefined {
  const { state, addressSize, bias } = environment;
  const bits = addressSize * 8;
  if (op >= Op.Literal0 && op < Op.Register0) return BigInt(op - Op.Literal0);
  if (op >= Op.Based0 && op < Op.Register) return plus(state.register(op - Op.Based0), cursor.wideLeb128(true));
  if (op >= Op.Constant1 && op <= Op.Constant8Signed) {
    // These come in pairs, unsigned and signed, for 1, 2, 4 and 8 bytes.
    const size = 1 << ((op - Op.Constant1) >> 1);
    const value = bytesToInteger(cursor.bytes(size));
    return op & 1 ? BigInt.asIntN(size * 8, value) : value;
  }
  // biome-ignore format: a table
  switch (op) {
    case Op.Address: return plus(cursor.unsigned(addressSize), bias);
    case Op.AddressIndex: return plus(environment.indexedAddress?.(cursor.uleb128()), bias);
    case Op.Unsigned: case Op.Signed: return cursor.wideLeb128(op === Op.Signed);
    case Op.Based: return plus(state.register(cursor.uleb128()), cursor.wideLeb128(true));
    case Op.FrameBased: return plus(environment.frameBase?.(), cursor.wideLeb128(true));
    case Op.FrameAddress: return plus(environment.frameAddress?.(), 0);
    case Op.Duplicate: return stack.at(-1);
    case Op.Over: return stack.at(-2);
    case Op.Pick: return stack.at(-1 - cursor.byte());
    case Op.Swap: return stack.splice(-2, 1)[0];
  }
  const top = stack.pop();
  if (top === undefined) return undefined;
  if (op === Op.Load || op === Op.LoadSized) {
    const bytes = state.read(Number(top), op === Op.Load ? addressSize : cursor.byte());
    return bytes && bytesToInteger(bytes);
  }
  if (op === Op.Rotate) {
    stack.splice(-2, 0, top);
    return stack.pop();
  }
  if (op === Op.AddConstant) return top + cursor.wideLeb128(false);
  if (op === Op.Absolute) return BigInt.asIntN(bits, top) < 0n ? -top : top;
  if (op === Op.Negate || op === Op.Not) return op === Op.Not ? ~top : -top;
  const below = stack.pop();
  return below === undefined ? undefined : binary(op, below, top, bits);
}

/** The pieces of a value, in order. From an operation that cannot be carried out, the rest is unknown. */
export function evaluate(
  expression: Uint8Array,
  environment: Environment,
  initial: readonly bigint[] = [],
): LocationPiece[] {
  const { addressSize } = environment;
  const cursor = new Cursor(expression);
  const stack = [...initial];
  const pieces: LocationPiece[] = [];
  // Unless an operation says otherwise, the value is in memory at the address on top of the stack.
  let stated: LocationPiece | undefined;
  const current = (): LocationPiece =>
    stated ?? (stack.length > 0 ? { kind: 'memory', address: Number(stack.at(-1)) } : UNKNOWN);
  for (let steps = 0; !cursor.atEnd; steps++) {
    if (steps > MOST_STEPS) return [...pieces, UNKNOWN];
    const op = cursor.byte();
    if (op === Op.Piece) {
      pieces.push({ ...current(), size: cursor.uleb128() });
      stated = undefined;
      stack.length = 0;
    } else if (op >= Op.Register0 && op < Op.Based0) stated = { kind: 'register', register: op - Op.Register0 };
    else if (op === Op.Register) stated = { kind: 'register', register: cursor.uleb128() };
    else if (op === Op.ImplicitValue) stated = { kind: 'value', bytes: cursor.bytes(cursor.uleb128()) };
    else if (op === Op.StackValue)
      stated =
        stack.length > 0 ? { kind: 'value', bytes: integerToBytes(stack[stack.length - 1], addressSize) } : UNKNOWN;
    else if (op === Op.Drop) stack.pop();
    else if (op === Op.Skip || op === Op.Branch) {
      const distance = cursor.signed(2);
      if (op === Op.Skip || stack.pop()) cursor.offset += distance;
    } else if (op !== Op.Nothing) {
      const value = compute(op, cursor, stack, environment);
      if (value === undefined) return [...pieces, UNKNOWN];
      stack.push(BigInt.asUintN(addressSize * 8, value));
    }
  }
  return pieces.length > 0 ? pieces : [current()];
}
