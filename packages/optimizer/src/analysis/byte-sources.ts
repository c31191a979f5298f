// Follows each byte of an integer back through shifts, masks and conversions, to the byte of another value that it is.
import { bitsOf, type IrFunction, isInteger, Op, type Value } from '@callframe/ir';

/** A byte of a value, counted from the least significant. */
export interface Byte {
  readonly of: Value;
  readonly index: number;
}

/** `unknown` is a byte that is a copy of none, such as one that a sign fills. */
export type ByteSource = Byte | 'zero' | 'unknown';

/** How many instructions one search may pass. Eight bytes that are each extended, masked, shifted and joined take 31. */
const STEP_LIMIT = 48;

/** How many whole bytes a shift or rotation moves its operand by, or 0 if that is not a constant. */
export function bytesMovedBy(fn: IrFunction, shift: Value): number {
  const count = (fn.smallConstant(fn.operand(shift, 1)) ?? 0) & (bitsOf(fn.type(shift)) - 1);
  return count % 8 === 0 ? count / 8 : 0;
}

/** Whether a value is an integer of at most eight bytes. */
export function hasBytes(fn: IrFunction, value: Value): boolean {
  return isInteger(fn.type(value)) && bitsOf(fn.type(value)) <= 64;
}

/** The source of each byte of a value that `hasBytes`. The search stops at `|`, `^` and `+` unless `followsJoins` is set. */
export function byteSourcesOf(fn: IrFunction, root: Value, followsJoins: boolean): ByteSource[] {
  let steps = 0;
  const sourcesOf = (value: Value): ByteSource[] => {
    const own = Array.from({ length: bitsOf(fn.type(value)) / 8 }, (_, index): Byte => ({ of: value, index }));
    return (++steps <= STEP_LIMIT && followed(value, own)) || own;
  };
  const followed = (value: Value, own: readonly Byte[]): ByteSource[] | undefined => {
    const op = fn.op(value);
    const moved = (by: number, beyond: ByteSource, wraps = false): ByteSource[] => {
      const bytes = sourcesOf(fn.operand(value, 0));
      return own.map(({ index }) => bytes[wraps ? (index - by + own.length) % own.length : index - by] ?? beyond);
    };
    switch (op) {
      case Op.Trunc:
      case Op.ZExt:
      case Op.SExt:
        return hasBytes(fn, fn.operand(value, 0)) ? moved(0, op === Op.SExt ? 'unknown' : 'zero') : undefined;
      case Op.Shl:
      case Op.LShr:
      case Op.AShr:
      case Op.Rotl:
      case Op.Rotr: {
        const by = bytesMovedBy(fn, value) * (op === Op.Shl || op === Op.Rotl ? 1 : -1);
        return by ? moved(by, op === Op.AShr ? 'unknown' : 'zero', op === Op.Rotl || op === Op.Rotr) : undefined;
      }
      case Op.And: {
        if (fn.op(fn.operand(value, 1)) !== Op.Constant) return undefined;
        const masks = own.map(({ index }) => (fn.bits(fn.operand(value, 1)) >> BigInt(8 * index)) & 0xffn);
        if (masks.some((mask) => mask !== 0n && mask !== 0xffn)) return undefined;
        return moved(0, 'zero').map((byte, index) => (masks[index] ? byte : 'zero'));
      }
      // These three are the same where each byte of one operand or the other is zero.
      case Op.Or:
      case Op.Xor:
      case Op.Add: {
        if (!followsJoins) return undefined;
        const [left, right] = fn.operands(value).map(sourcesOf);
        if (left.some((byte, index) => byte !== 'zero' && right[index] !== 'zero')) return undefined;
        return left.map((byte, index) => (byte === 'zero' ? right[index] : byte));
      }
      default:
        return undefined;
    }
  };
  return sourcesOf(root);
}
