// The one description of every operation. The verifier, the printer, the parser, the interpreter, constant folding
// and the reference page in the manual all read it.
import * as float from '../arithmetic/float-operations.ts';
import { bitLength, decodeFloat, encodeFloat, signBit } from '../arithmetic/floats.ts';
import { Op } from './opcodes.ts';
import { bitsOf, isFloat, type Type } from './types.ts';

/** What types fit. `result` means the result's own type, and `first` the first operand's. */
export type TypeRule = 'int' | 'float' | 'ptr' | 'int-or-ptr' | 'scalar' | 'none' | 'any' | 'result' | 'first';

/** What an instruction may do beside giving its result; they combine with `|`. */
export enum Effect {
  None = 0,
  /** It may fault, so it can be dropped if unused but cannot run where it would not have. */
  Traps = 1,
  Reads = 2,
  Writes = 4,
  /** It keeps its place and is never merged or dropped, for a reason that memory does not show. */
  Pinned = 8,
}

/** Computes on constants. `from` is the first operand's type. Undefined means that the result is not defined. */
type Fold = (left: bigint, right: bigint, type: Type, from: Type) => bigint | undefined;

/** One row of the table. */
export interface OpInfo {
  readonly name: string;
  readonly result: TypeRule;
  /** Absent if the instruction's detail or its function decides. */
  readonly operands?: readonly TypeRule[];
  readonly effects: Effect;
  readonly commutative?: boolean;
  /** How the result's width must compare with the operand's. */
  readonly width?: 'wider' | 'narrower' | 'equal';
  readonly fold?: Fold;
  readonly summary: string;
}

const unsigned = (value: bigint, type: Type): bigint => BigInt.asUintN(bitsOf(type), value);
const width = (type: Type): bigint => BigInt(bitsOf(type));
const amount = (count: bigint, type: Type): bigint => count & (width(type) - 1n);
const overflows = (left: bigint, right: bigint, type: Type): boolean => right === -1n && left === -signBit(type);

function rotateLeft(value: bigint, count: bigint, type: Type): bigint {
  return (value << amount(count, type)) | (unsigned(value, type) >> (width(type) - amount(count, type)));
}

function swapBytes(value: bigint, type: Type): bigint {
  let swapped = 0n;
  for (let shift = 0n; shift < width(type); shift += 8n) swapped = (swapped << 8n) | ((value >> shift) & 0xffn);
  return swapped;
}

function pure(name: string, result: TypeRule, operands: TypeRule[], summary: string, fold?: Fold): OpInfo {
  return { name, result, operands, effects: Effect.None, summary, fold };
}

function effectful(
  effects: Effect,
  name: string,
  result: TypeRule,
  operands: TypeRule[] | undefined,
  summary: string,
): OpInfo {
  return { name, result, operands, effects, summary };
}

type Row = (name: string, summary: string, fold: Fold) => OpInfo;

const binary: Row = (name, summary, fold) => pure(name, 'int', ['result', 'result'], summary, fold);
const commutative: Row = (...row) => ({ ...binary(...row), commutative: true });
const division: Row = (name, summary, fold) => ({
  ...binary(name, summary, (left, right, type) => (right === 0n ? undefined : fold(left, right, type, type))),
  effects: Effect.Traps,
});
const shift: Row = (name, summary, fold) =>
  pure(name, 'int', ['result', 'int'], `${summary}, by the count modulo the width`, fold);
const unary: Row = (name, summary, fold) => pure(name, 'int', ['result'], summary, fold);
const floatUnary: Row = (name, summary, fold) => pure(name, 'float', ['result'], summary, fold);

function floatBinary(name: string, summary: string, operation: typeof float.addFloats): OpInfo {
  return pure(name, 'float', ['result', 'result'], summary, (left, right, type) => operation(type, left, right));
}

function comparison(name: string, relation: string, holds: (left: bigint, right: bigint) => boolean): OpInfo {
  const read = name.startsWith('u') ? unsigned : (value: bigint): bigint => value;
  return pure(name, 'int', ['int-or-ptr', 'first'], `1 if ${relation}, else 0`, (left, right, _type, from) =>
    BigInt(holds(read(left, from), read(right, from))),
  );
}

function floatComparison(name: string, relation: string, holds: (order: number) => boolean): OpInfo {
  return pure(name, 'int', ['float', 'first'], `1 if ${relation}, else 0`, (left, right, _type, from) =>
    BigInt(holds(float.compareFloats(from, left, right))),
  );
}

const same: Fold = (value) => value;
const zeroExtended: Fold = (value, _right, _type, from) => unsigned(value, from);
const rounded: Fold = (value, _right, type, from) => encodeFloat(type, decodeFloat(from, value));
const leaf = (name: string, summary: string): OpInfo => pure(name, 'any', [], summary);
const ANYTHING = Effect.Reads | Effect.Writes | Effect.Pinned;

// biome-ignore format: one row for each operation
const TABLE: Readonly<Record<Op, OpInfo>> = {
  [Op.Removed]: leaf('removed', 'A deleted instruction'),
  [Op.Alias]: leaf('alias', 'A replaced value'),
  [Op.Constant]: leaf('constant', 'A scalar constant'),
  [Op.Symbol]: leaf('symbol', 'The address of a function or global'),
  [Op.Slot]: leaf('slot', 'The address of a stack slot'),
  [Op.Parameter]: leaf('parameter', 'A block parameter'),

  [Op.Add]: commutative('add', 'Sum, wrapping', (a, b) => a + b),
  [Op.Sub]: binary('sub', 'Difference, wrapping', (a, b) => a - b),
  [Op.Mul]: commutative('mul', 'Product, wrapping', (a, b) => a * b),
  [Op.SMulHigh]: commutative('smulhigh', 'Upper half of the signed product', (a, b, type) => (a * b) >> width(type)),
  [Op.UMulHigh]: commutative('umulhigh', 'Upper half of the unsigned product', (a, b, type) => (unsigned(a, type) * unsigned(b, type)) >> width(type)),
  [Op.SDiv]: division('sdiv', 'Signed quotient, towards zero; faults on zero, undefined on overflow', (a, b, type) => (overflows(a, b, type) ? undefined : a / b)),
  [Op.UDiv]: division('udiv', 'Unsigned quotient; faults on zero', (a, b, type) => unsigned(a, type) / unsigned(b, type)),
  [Op.SRem]: division('srem', 'Remainder of `sdiv`', (a, b, type) => (overflows(a, b, type) ? undefined : a % b)),
  [Op.URem]: division('urem', 'Remainder of `udiv`', (a, b, type) => unsigned(a, type) % unsigned(b, type)),
  [Op.And]: commutative('and', 'Bitwise and', (a, b) => a & b),
  [Op.Or]: commutative('or', 'Bitwise or', (a, b) => a | b),
  [Op.Xor]: commutative('xor', 'Bitwise exclusive or', (a, b) => a ^ b),
  [Op.Shl]: shift('shl', 'Shift left', (a, b, type) => a << amount(b, type)),
  [Op.LShr]: shift('lshr', 'Shift right, filling with zeros', (a, b, type) => unsigned(a, type) >> amount(b, type)),
  [Op.AShr]: shift('ashr', 'Shift right, filling with the sign', (a, b, type) => a >> amount(b, type)),
  [Op.Rotl]: shift('rotl', 'Rotate left', (a, b, type) => rotateLeft(a, b, type)),
  [Op.Rotr]: shift('rotr', 'Rotate right', (a, b, type) => rotateLeft(a, -b, type)),
  [Op.Neg]: unary('neg', 'Negation, wrapping', (a) => -a),
  [Op.Not]: unary('not', 'Bitwise complement', (a) => ~a),
  [Op.Clz]: unary('clz', 'Leading zero bits; the width for 0', (a, _b, type) => width(type) - BigInt(a ? bitLength(unsigned(a, type)) : 0)),
  [Op.Ctz]: unary('ctz', 'Trailing zero bits; the width for 0', (a, _b, type) => (a ? BigInt(bitLength(a & -a) - 1) : width(type))),
  [Op.Popcount]: unary('popcount', 'How many bits are set', (a, _b, type) => BigInt(unsigned(a, type).toString(2).replaceAll('0', '').length)),
  [Op.ByteSwap]: unary('byteswap', 'The 8-bit groups in reverse order', (a, _b, type) => swapBytes(a, type)),

  [Op.FAdd]: { ...floatBinary('fadd', 'Float sum', float.addFloats), commutative: true },
  [Op.FSub]: floatBinary('fsub', 'Float difference', float.subtractFloats),
  [Op.FMul]: { ...floatBinary('fmul', 'Float product', float.multiplyFloats), commutative: true },
  [Op.FDiv]: floatBinary('fdiv', 'Float quotient', float.divideFloats),
  [Op.FNeg]: floatUnary('fneg', 'Flips the sign bit', (a, _b, type) => a ^ signBit(type)),
  [Op.FAbs]: floatUnary('fabs', 'Clears the sign bit', (a, _b, type) => a & ~signBit(type)),
  [Op.FSqrt]: floatUnary('fsqrt', 'Square root', (a, _b, type) => float.floatSquareRoot(type, a, 0n)),

  [Op.Eq]: { ...comparison('eq', 'equal', (a, b) => a === b), commutative: true },
  [Op.Ne]: { ...comparison('ne', 'not equal', (a, b) => a !== b), commutative: true },
  [Op.SLt]: comparison('slt', 'less, signed', (a, b) => a < b),
  [Op.SGe]: comparison('sge', 'greater or equal, signed', (a, b) => a >= b),
  [Op.SGt]: comparison('sgt', 'greater, signed', (a, b) => a > b),
  [Op.SLe]: comparison('sle', 'less or equal, signed', (a, b) => a <= b),
  [Op.ULt]: comparison('ult', 'less, unsigned', (a, b) => a < b),
  [Op.UGe]: comparison('uge', 'greater or equal, unsigned', (a, b) => a >= b),
  [Op.UGt]: comparison('ugt', 'greater, unsigned', (a, b) => a > b),
  [Op.ULe]: comparison('ule', 'less or equal, unsigned', (a, b) => a <= b),
  [Op.FEq]: { ...floatComparison('feq', 'equal', (order) => order === 0), commutative: true },
  [Op.FNe]: { ...floatComparison('fne', 'not equal, or either is a NaN', (order) => order !== 0), commutative: true },
  [Op.FLt]: floatComparison('flt', 'less', (order) => order < 0),
  [Op.FLe]: floatComparison('fle', 'less or equal', (order) => order <= 0),
  [Op.FGt]: floatComparison('fgt', 'greater', (order) => order > 0),
  [Op.FGe]: floatComparison('fge', 'greater or equal', (order) => order >= 0),

  [Op.SExt]: { ...pure('sext', 'int', ['int'], 'Widens with copies of the sign', same), width: 'wider' },
  [Op.ZExt]: { ...pure('zext', 'int', ['int'], 'Widens with zeros', zeroExtended), width: 'wider' },
  [Op.Trunc]: { ...pure('trunc', 'int', ['int'], 'Keeps the low bits', same), width: 'narrower' },
  [Op.FExt]: { ...pure('fext', 'float', ['float'], 'The same value in a wider float', rounded), width: 'wider' },
  [Op.FTrunc]: { ...pure('ftrunc', 'float', ['float'], 'Rounds to a narrower float', rounded), width: 'narrower' },
  [Op.SToF]: pure('stof', 'float', ['int'], 'Signed integer to nearest float', (a, _b, type) => float.integerToFloat(type, a)),
  [Op.UToF]: pure('utof', 'float', ['int'], 'Unsigned integer to nearest float', (a, _b, type, from) => float.integerToFloat(type, unsigned(a, from))),
  [Op.FToS]: pure('ftos', 'int', ['float'], 'Float to signed integer, towards zero; any value if out of range', (a, _b, type, from) => float.floatToInteger(from, a, -signBit(type), signBit(type))),
  [Op.FToU]: pure('ftou', 'int', ['float'], 'Float to unsigned integer, likewise', (a, _b, type, from) => float.floatToInteger(from, a, 0n, 2n * signBit(type))),
  [Op.Bitcast]: { ...pure('bitcast', 'scalar', ['scalar'], 'The same bits, from an integer to a float or back', same), width: 'equal' },
  [Op.PtrToInt]: pure('ptrtoint', 'int', ['ptr'], 'An address as an unsigned integer', same),
  [Op.IntToPtr]: pure('inttoptr', 'ptr', ['int'], 'An unsigned integer as an address', zeroExtended),

  [Op.Select]: pure('select', 'scalar', ['int', 'result', 'result'], 'The second operand if the first is not 0, else the third'),
  [Op.Offset]: pure('offset', 'ptr', ['ptr', 'int'], 'An address moved by a signed number of units', (a, b) => a + b),
  [Op.SizeOf]: pure('sizeof', 'int', [], 'The size of a type, in units'),
  [Op.Field]: pure('field', 'ptr', ['ptr'], 'The address of a field of a struct'),
  [Op.Element]: pure('element', 'ptr', ['ptr', 'int'], 'An address moved by a signed number of objects of a type'),
  [Op.Load]: effectful(Effect.Reads | Effect.Traps, 'load', 'scalar', ['ptr'], 'Reads memory, at any alignment'),
  [Op.Store]: effectful(Effect.Writes, 'store', 'none', ['ptr', 'scalar'], 'Writes memory, at any alignment'),
  [Op.Copy]: effectful(Effect.Reads | Effect.Writes, 'copy', 'none', ['ptr', 'ptr', 'int'], 'Copies units to the first address from the second; the two are equal or do not overlap'),
  [Op.Fill]: effectful(Effect.Writes, 'fill', 'none', ['ptr', 'int', 'int'], 'Sets units to the low bits of the second operand; the third counts them'),
  [Op.Alloca]: effectful(Effect.Pinned, 'alloca', 'ptr', ['int'], 'Reserves units on the stack, aligned for any scalar, until the function returns'),
  [Op.StackSave]: effectful(Effect.Pinned, 'stacksave', 'ptr', [], 'A mark for `stackrestore`'),
  [Op.StackRestore]: effectful(Effect.Writes | Effect.Pinned, 'stackrestore', 'none', ['ptr'], 'Frees what `alloca` reserved since the mark'),

  [Op.Call]: effectful(ANYTHING, 'call', 'any', undefined, 'Calls an address. For an aggregate result the first argument is where it goes, which the callee cannot otherwise reach'),
  [Op.Result]: effectful(Effect.Pinned, 'result', 'scalar', undefined, 'A further result of the `call` or `assembly` just before it'),
  [Op.VaStart]: effectful(ANYTHING, 'vastart', 'none', ['ptr'], 'Points a `valist` at the first variadic argument; `copy` duplicates one'),
  [Op.VaArg]: effectful(ANYTHING, 'vaarg', 'any', undefined, 'Takes the next variadic argument: as its result, or into the address that is its second operand'),
  [Op.SetJump]: effectful(ANYTHING, 'setjump', 'int', ['ptr'], 'Saves this place in a buffer of five pointers; gives 0, and later what `longjump` passes'),
  [Op.Assembly]: effectful(ANYTHING, 'assembly', 'any', undefined, 'Inline assembly; its result is its first output'),

  [Op.Jump]: effectful(Effect.Pinned, 'jump', 'none', [], 'Goes to a block'),
  [Op.Branch]: effectful(Effect.Pinned, 'branch', 'none', ['int'], 'Goes to the first block if the operand is not 0, else to the second'),
  [Op.Switch]: effectful(Effect.Pinned, 'switch', 'none', ['int'], 'Goes to the block of the case that holds the operand, else to the first block'),
  [Op.JumpTable]: effectful(Effect.Pinned, 'jumptable', 'none', ['int'], 'Goes to the block that a table gives for the operand, which is in range'),
  [Op.Return]: effectful(Effect.Reads | Effect.Pinned, 'return', 'none', undefined, 'Returns nothing, a scalar, or a copy of the aggregate at an address'),
  [Op.LongJump]: effectful(ANYTHING, 'longjump', 'none', ['ptr', 'int'], 'Resumes at a `setjump` whose function is still active'),
  [Op.Trap]: effectful(Effect.Pinned, 'trap', 'none', [], 'Stops the program with a fault'),
  [Op.Unreachable]: effectful(Effect.Pinned, 'unreachable', 'none', [], 'Never runs'),
};

/** An operation's row. */
export function opInfo(op: Op): OpInfo {
  return TABLE[op];
}

/** Every operation that an instruction can have. */
export function instructionOps(): Op[] {
  return Array.from({ length: Op.Unreachable - Op.Add + 1 }, (_, index) => Op.Add + index);
}

/** The form in which constants are kept: integers and pointers signed, floats as unsigned bit patterns. */
export function normalize(type: Type, bits: bigint): bigint {
  return isFloat(type) ? BigInt.asUintN(bitsOf(type), bits) : BigInt.asIntN(bitsOf(type), bits);
}

/**
 * The result of a pure operation on normalised constants, or undefined if it has no defined one.
 * `from` is the type of the first operand.
 */
export function fold(op: Op, type: Type, from: Type, left: bigint, right = 0n): bigint | undefined {
  const result = TABLE[op].fold?.(left, right, type, from);
  return result === undefined ? undefined : normalize(type, result);
}
