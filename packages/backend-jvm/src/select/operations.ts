// The instructions for each operation whose operands are on the stack.
import { Op, Type } from '@callframe/ir';
import { kindOf } from '../convention.ts';
import type { Kind, Step } from '../routine/routine.ts';
import { cast, constant, integer, invoke, plain, typed } from '../routine/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';

const STEMS: Readonly<Partial<Record<Op, string>>> = {
  [Op.Add]: 'add',
  [Op.Offset]: 'add',
  [Op.Sub]: 'sub',
  [Op.Mul]: 'mul',
  [Op.SDiv]: 'div',
  [Op.SRem]: 'rem',
  [Op.And]: 'and',
  [Op.Or]: 'or',
  [Op.Xor]: 'xor',
  [Op.Shl]: 'shl',
  [Op.LShr]: 'ushr',
  [Op.AShr]: 'shr',
  [Op.Neg]: 'neg',
  [Op.FAdd]: 'add',
  [Op.FSub]: 'sub',
  [Op.FMul]: 'mul',
  [Op.FDiv]: 'div',
  [Op.FNeg]: 'neg',
};

/** Methods of both `Integer` and `Long`, with `#` for the type. HotSpot has an instruction or two for most. */
const LIBRARY_METHODS: Readonly<Partial<Record<Op, readonly [name: string, descriptor: string]>>> = {
  [Op.UDiv]: ['divideUnsigned', '(##)#'],
  [Op.URem]: ['remainderUnsigned', '(##)#'],
  [Op.Rotl]: ['rotateLeft', '(#I)#'],
  [Op.Rotr]: ['rotateRight', '(#I)#'],
  [Op.Clz]: ['numberOfLeadingZeros', '(#)I'],
  [Op.Ctz]: ['numberOfTrailingZeros', '(#)I'],
  [Op.Popcount]: ['bitCount', '(#)I'],
  [Op.ByteSwap]: ['reverseBytes', '(#)#'],
};

const ACCESSORS = { I: 'Int', J: 'Long', F: 'Float', D: 'Double' };
const NARROW_ACCESSORS: Readonly<Partial<Record<Type, string>>> = { [Type.I8]: 'Byte', [Type.I16]: 'Short' };

/** The name of the runtime's method that reads or writes a value in memory. */
export function accessorName(verb: 'get' | 'put', kind: Kind, type?: Type): string {
  return `$${verb}${(type && NARROW_ACCESSORS[type]) ?? ACCESSORS[kind]}`;
}

function library(runtime: Runtime, owner: string, name: string, descriptor: string): Step {
  return invoke(runtime.library(`java/lang/${owner}`, name, descriptor));
}

/** Turns a value into the one of this kind that has the same bits. */
export function reinterpret(runtime: Runtime, to: Kind): Step {
  switch (to) {
    case 'I':
      return library(runtime, 'Float', 'floatToRawIntBits', '(F)I');
    case 'J':
      return library(runtime, 'Double', 'doubleToRawLongBits', '(D)J');
    case 'F':
      return library(runtime, 'Float', 'intBitsToFloat', '(I)F');
    case 'D':
      return library(runtime, 'Double', 'longBitsToDouble', '(J)D');
  }
}

/** Makes an int hold a narrow integer with its sign extended. */
export function narrow(type: Type): Step[] {
  if (type === Type.I8) return plain('i2b');
  return type === Type.I16 ? plain('i2s') : [];
}

export function zeroExtend(from: Type, to: Kind): Step[] {
  if (from === Type.I8) return [integer(0xff), ...plain('iand'), ...cast('I', to)];
  if (from === Type.I16) return [...plain('i2c'), ...cast('I', to)];
  return [...plain('i2l'), constant('J', 0xffffffff), ...plain('land'), ...cast('J', to)];
}

/** `from` is the type of the first operand. */
export function operation(runtime: Runtime, op: Op, type: Type, from: Type): Step[] {
  const kind = kindOf(type);
  const stem = STEMS[op];
  if (stem) return plain(typed(kind, stem));
  const method = LIBRARY_METHODS[op];
  if (method) {
    const descriptor = method[1].replaceAll('#', kind);
    const call = library(runtime, kind === 'J' ? 'Long' : 'Integer', method[0], descriptor);
    return descriptor.endsWith('I') ? [call, ...cast('I', kind)] : [call];
  }
  switch (op) {
    case Op.SMulHigh:
      return [library(runtime, 'Math', 'multiplyHigh', '(JJ)J')];
    case Op.UMulHigh:
      return [runtime.call('$multiplyHighUnsigned')];
    case Op.Not:
      return [constant(kind, -1), ...plain(typed(kind, 'xor'))];
    case Op.FAbs:
      return [runtime.call(`$abs${ACCESSORS[kind]}`)];
    case Op.FSqrt:
      return [...cast(kind, 'D'), library(runtime, 'Math', 'sqrt', '(D)D'), ...cast('D', kind)];
    case Op.ZExt:
    case Op.UToF:
      return zeroExtend(from, kind);
    case Op.PtrToInt:
      return zeroExtend(Type.I32, kind);
    case Op.FToU:
      return [...cast(kindOf(from), 'J'), ...cast('J', kind)];
    case Op.SExt:
    case Op.Trunc:
    case Op.FExt:
    case Op.FTrunc:
    case Op.SToF:
    case Op.FToS:
    case Op.IntToPtr:
      return [...cast(kindOf(from), kind), ...narrow(type)];
    case Op.Bitcast:
      return [reinterpret(runtime, kind)];
    case Op.Load:
      return [runtime.call(accessorName('get', kind, type))];
    case Op.Copy:
      return [runtime.call('$copy')];
    case Op.Fill:
      return [runtime.call('$fill')];
    case Op.Alloca:
      return [runtime.call('$alloca')];
    default:
      throw new TypeError(`the JVM backend was given an operation that it declined: ${Op[op]}`);
  }
}
