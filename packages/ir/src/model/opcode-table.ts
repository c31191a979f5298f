// The one description of every operation. The verifier, the printer, the parser, the interpreter, constant folding,
// the optimiser, the backends and the reference page in the manual all read it.
import * as float from '../arithmetic/float-operations.ts';
import { bitLength, decodeFloat, encodeFloat, signBit } from '../arithmetic/floats.ts';
import { Op, Trait } from './opcodes.ts';
import { bitsOf, isFloat, isVector, type Type } from './types.ts';

/**
 * The types that an operand or result may have. `result` means the same as the result, `first` as the first operand,
 * and `lane` as the result's lanes.
 */
export type TypeRule =
  | 'int'
  | 'float'
  | 'ptr'
  | 'int-or-ptr'
  | 'scalar'
  | 'none'
  | 'any'
  | 'result'
  | 'first'
  | 'vector'
  | 'int-vector'
  | 'lane';

/** What an instruction may do beside giving its result; they combine with `|`. */
export enum Effect {
  None = 0,
  /** The instruction may fault. It can be dropped if unused, but not moved to a path where it would not have run. */
  Traps = 1,
  Reads = 2,
  Writes = 4,
  /** The instruction is never moved, merged or dropped, even if it touches no memory. Terminators and `alloca` are so. */
  Pinned = 8,
}

/** Computes on constants. `from` is the first operand's type. Undefined means that the result is not defined. */
type Fold = (left: bigint, right: bigint, type: Type, from: Type) => bigint | undefined;

/** What a comparison tests: equal, not equal, less, greater or equal, greater, or less or equal. */
export type Relation = 'eq' | 'ne' | 'lt' | 'ge' | 'gt' | 'le';

/** One row of the table. */
export interface OpInfo {
  readonly name: string;
  readonly traits: Trait;
  readonly result: TypeRule;
  /** Absent if the instruction's detail or its function decides. */
  readonly operands?: readonly TypeRule[];
  readonly effects: Effect;
  readonly commutative?: boolean;
  /** Present on comparisons. */
  readonly relation?: Relation;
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

function pure(
  traits: Trait,
  name: string,
  result: TypeRule,
  operands: TypeRule[],
  summary: string,
  fold?: Fold,
): OpInfo {
  return { name, traits: traits | Trait.Instruction, result, operands, effects: Effect.None, summary, fold };
}

function effectful(
  traits: Trait,
  effects: Effect,
  name: string,
  result: TypeRule,
  operands: TypeRule[] | undefined,
  summary: string,
): OpInfo {
  return { name, traits: traits | Trait.Instruction, result, operands, effects, summary };
}

function notAnInstruction(traits: Trait, name: string, summary: string): OpInfo {
  return { name, traits, result: 'any', operands: [], effects: Effect.None, summary };
}

function terminator(
  traits: Trait,
  name: string,
  operands: TypeRule[] | undefined,
  summary: string,
  effects = Effect.None,
): OpInfo {
  return effectful(traits | Trait.Terminator, effects | Effect.Pinned, name, 'none', operands, summary);
}

type Row = (traits: Trait, name: string, summary: string, fold: Fold) => OpInfo;

const binary: Row = (traits, name, summary, fold) =>
  pure(traits | Trait.IntegerArithmetic, name, 'int', ['result', 'result'], summary, fold);
const commutative: Row = (...row) => ({ ...binary(...row), commutative: true });
const division: Row = (traits, name, summary, fold) => ({
  ...binary(traits | Trait.Division, name, summary, (a, b, type) => (b === 0n ? undefined : fold(a, b, type, type))),
  effects: Effect.Traps,
});
const shift: Row = (traits, name, summary, fold) =>
  pure(
    traits | Trait.IntegerArithmetic,
    name,
    'int',
    ['result', 'int'],
    `${summary}, by the count modulo the width`,
    fold,
  );
const unary: Row = (traits, name, summary, fold) =>
  pure(traits | Trait.IntegerArithmetic, name, 'int', ['result'], summary, fold);
const floatUnary: Row = (traits, name, summary, fold) =>
  pure(traits | Trait.FloatArithmetic, name, 'float', ['result'], summary, fold);

function floatBinary(name: string, summary: string, operation: typeof float.addFloats): OpInfo {
  const fold: Fold = (left, right, type) => operation(type, left, right);
  return pure(Trait.FloatArithmetic | Trait.Required, name, 'float', ['result', 'result'], summary, fold);
}

/** Whether each relation holds, given a number with the sign of the operands' difference, or NaN if they have none. */
const HOLDS: Readonly<Record<Relation, (order: number) => boolean>> = {
  eq: (order) => order === 0,
  ne: (order) => order !== 0,
  lt: (order) => order < 0,
  ge: (order) => order >= 0,
  gt: (order) => order > 0,
  le: (order) => order <= 0,
};

function comparison(traits: Trait, name: string, relation: Relation, meaning: string): OpInfo {
  const fold: Fold = (left, right, _type, from) => {
    if (traits & Trait.FloatComparison) return BigInt(HOLDS[relation](float.compareFloats(from, left, right)));
    return BigInt(
      HOLDS[relation](Number(traits & Trait.Unsigned ? unsigned(left, from) - unsigned(right, from) : left - right)),
    );
  };
  const operand = traits & Trait.FloatComparison ? 'float' : 'int-or-ptr';
  const row = pure(traits, name, 'int', [operand, 'first'], `1 if ${meaning}, else 0`, fold);
  return { ...row, relation, commutative: relation === 'eq' || relation === 'ne' };
}

function overflowTest(traits: Trait, name: string, what: string, exact: (a: bigint, b: bigint) => bigint): OpInfo {
  const isSigned = traits === Trait.Signed;
  const fold: Fold = (left, right, _type, from) => {
    const read = (value: bigint): bigint => (isSigned ? normalize(from, value) : unsigned(value, from));
    const result = exact(read(left), read(right));
    return BigInt(read(result) !== result);
  };
  const summary = `1 if the ${isSigned ? 'signed' : 'unsigned'} ${what} does not fit the operands' type, else 0`;
  const row = pure(traits | Trait.OverflowTest, name, 'int', ['int', 'first'], summary, fold);
  return { ...row, commutative: what !== 'difference' };
}

function conversion(
  traits: Trait,
  name: string,
  result: TypeRule,
  operand: TypeRule,
  summary: string,
  fold: Fold,
): OpInfo {
  return pure(traits | Trait.Conversion, name, result, [operand], summary, fold);
}

/** An operation that exists only for vectors of integers. `fold` computes one lane. */
const lanewise: Row = (traits, name, summary, fold) => ({
  ...pure(traits | Trait.Vector, name, 'int-vector', ['result', 'result'], summary, fold),
  commutative: true,
});

function widening(traits: Trait, name: string, summary: string): OpInfo {
  return pure(traits | Trait.Vector | Trait.Widening, name, 'vector', ['vector'], summary);
}

const least = (left: bigint, right: bigint): bigint => (left < right ? left : right);
const greatest = (left: bigint, right: bigint): bigint => (left > right ? left : right);
const saturated = (value: bigint, type: Type): bigint => greatest(-signBit(type), least(value, signBit(type) - 1n));
const same: Fold = (value) => value;
const zeroExtended: Fold = (value, _right, _type, from) => unsigned(value, from);
const rounded: Fold = (value, _right, type, from) => encodeFloat(type, decodeFloat(from, value));
const ANYTHING = Effect.Reads | Effect.Writes | Effect.Pinned;
const SIGNED_ORDER = Trait.IntegerComparison | Trait.Signed;
const UNSIGNED_ORDER = Trait.IntegerComparison | Trait.Unsigned;
const FLOAT_ORDER = Trait.FloatComparison | Trait.Required;

// biome-ignore format: one row for each operation
const TABLE: Readonly<Record<Op, OpInfo>> = {
  [Op.Removed]: notAnInstruction(Trait.None, 'removed', 'A deleted instruction'),
  [Op.Alias]: notAnInstruction(Trait.None, 'alias', 'A replaced value'),
  [Op.Constant]: notAnInstruction(Trait.Leaf, 'constant', 'A scalar constant'),
  [Op.Symbol]: notAnInstruction(Trait.Leaf, 'symbol', 'The address of a function or global'),
  [Op.Slot]: notAnInstruction(Trait.Leaf, 'slot', 'The address of a stack slot'),
  [Op.Parameter]: notAnInstruction(Trait.None, 'parameter', 'A block parameter'),

  [Op.Add]: commutative(Trait.RequiredOnWords, 'add', 'Sum, wrapping', (a, b) => a + b),
  [Op.Sub]: binary(Trait.RequiredOnWords, 'sub', 'Difference, wrapping', (a, b) => a - b),
  [Op.Mul]: commutative(Trait.None, 'mul', 'Product, wrapping', (a, b) => a * b),
  [Op.SMulHigh]: commutative(Trait.Signed, 'smulhigh', 'Upper half of the signed product', (a, b, type) => (a * b) >> width(type)),
  [Op.UMulHigh]: commutative(Trait.Unsigned, 'umulhigh', 'Upper half of the unsigned product', (a, b, type) => (unsigned(a, type) * unsigned(b, type)) >> width(type)),
  [Op.SDiv]: division(Trait.Signed, 'sdiv', 'Signed quotient, towards zero; faults on zero, undefined on overflow', (a, b, type) => (overflows(a, b, type) ? undefined : a / b)),
  [Op.UDiv]: division(Trait.Unsigned, 'udiv', 'Unsigned quotient; faults on zero', (a, b, type) => unsigned(a, type) / unsigned(b, type)),
  [Op.SRem]: division(Trait.Signed, 'srem', 'Remainder of `sdiv`', (a, b, type) => (overflows(a, b, type) ? undefined : a % b)),
  [Op.URem]: division(Trait.Unsigned, 'urem', 'Remainder of `udiv`', (a, b, type) => unsigned(a, type) % unsigned(b, type)),
  [Op.And]: commutative(Trait.Logic | Trait.RequiredOnWords, 'and', 'Bitwise and', (a, b) => a & b),
  [Op.Or]: commutative(Trait.Logic | Trait.RequiredOnWords, 'or', 'Bitwise or', (a, b) => a | b),
  [Op.Xor]: commutative(Trait.Logic, 'xor', 'Bitwise exclusive or', (a, b) => a ^ b),
  [Op.Shl]: shift(Trait.Shift, 'shl', 'Shift left', (a, b, type) => a << amount(b, type)),
  [Op.LShr]: shift(Trait.Shift | Trait.Unsigned, 'lshr', 'Shift right, filling with zeros', (a, b, type) => unsigned(a, type) >> amount(b, type)),
  [Op.AShr]: shift(Trait.Shift | Trait.Signed, 'ashr', 'Shift right, filling with the sign', (a, b, type) => a >> amount(b, type)),
  [Op.Rotl]: shift(Trait.Rotation, 'rotl', 'Rotate left', (a, b, type) => rotateLeft(a, b, type)),
  [Op.Rotr]: shift(Trait.Rotation, 'rotr', 'Rotate right', (a, b, type) => rotateLeft(a, -b, type)),
  [Op.Neg]: unary(Trait.None, 'neg', 'Negation, wrapping', (a) => -a),
  [Op.Not]: unary(Trait.None, 'not', 'Bitwise complement', (a) => ~a),
  [Op.Clz]: unary(Trait.BitCount, 'clz', 'Leading zero bits; the width for 0', (a, _b, type) => width(type) - BigInt(a ? bitLength(unsigned(a, type)) : 0)),
  [Op.Ctz]: unary(Trait.BitCount, 'ctz', 'Trailing zero bits; the width for 0', (a, _b, type) => (a ? BigInt(bitLength(a & -a) - 1) : width(type))),
  [Op.Popcount]: unary(Trait.BitCount, 'popcount', 'How many bits are set', (a, _b, type) => BigInt(unsigned(a, type).toString(2).replaceAll('0', '').length)),
  [Op.ByteSwap]: unary(Trait.None, 'byteswap', 'The 8-bit groups in reverse order', (a, _b, type) => swapBytes(a, type)),

  [Op.FAdd]: { ...floatBinary('fadd', 'Float sum', float.addFloats), commutative: true },
  [Op.FSub]: floatBinary('fsub', 'Float difference', float.subtractFloats),
  [Op.FMul]: { ...floatBinary('fmul', 'Float product', float.multiplyFloats), commutative: true },
  [Op.FDiv]: floatBinary('fdiv', 'Float quotient', float.divideFloats),
  [Op.FNeg]: floatUnary(Trait.None, 'fneg', 'Flips the sign bit', (a, _b, type) => a ^ signBit(type)),
  [Op.FAbs]: floatUnary(Trait.None, 'fabs', 'Clears the sign bit', (a, _b, type) => a & ~signBit(type)),
  [Op.FSqrt]: floatUnary(Trait.None, 'fsqrt', 'Square root', (a, _b, type) => float.floatSquareRoot(type, a, 0n)),

  [Op.Eq]: comparison(Trait.IntegerComparison | Trait.RequiredOnWords, 'eq', 'eq', 'equal'),
  [Op.Ne]: comparison(Trait.IntegerComparison, 'ne', 'ne', 'not equal'),
  [Op.SLt]: comparison(SIGNED_ORDER | Trait.RequiredOnWords, 'slt', 'lt', 'less, signed'),
  [Op.SGe]: comparison(SIGNED_ORDER, 'sge', 'ge', 'greater or equal, signed'),
  [Op.SGt]: comparison(SIGNED_ORDER, 'sgt', 'gt', 'greater, signed'),
  [Op.SLe]: comparison(SIGNED_ORDER, 'sle', 'le', 'less or equal, signed'),
  [Op.ULt]: comparison(UNSIGNED_ORDER, 'ult', 'lt', 'less, unsigned'),
  [Op.UGe]: comparison(UNSIGNED_ORDER, 'uge', 'ge', 'greater or equal, unsigned'),
  [Op.UGt]: comparison(UNSIGNED_ORDER, 'ugt', 'gt', 'greater, unsigned'),
  [Op.ULe]: comparison(UNSIGNED_ORDER, 'ule', 'le', 'less or equal, unsigned'),
  [Op.FEq]: comparison(FLOAT_ORDER, 'feq', 'eq', 'equal'),
  [Op.FNe]: comparison(FLOAT_ORDER, 'fne', 'ne', 'not equal, or either is a NaN'),
  [Op.FLt]: comparison(FLOAT_ORDER, 'flt', 'lt', 'less'),
  [Op.FLe]: comparison(FLOAT_ORDER, 'fle', 'le', 'less or equal'),
  [Op.FGt]: comparison(FLOAT_ORDER, 'fgt', 'gt', 'greater'),
  [Op.FGe]: comparison(FLOAT_ORDER, 'fge', 'ge', 'greater or equal'),

  [Op.SExt]: { ...conversion(Trait.Resize | Trait.Signed | Trait.Required, 'sext', 'int', 'int', 'Widens with copies of the sign', same), width: 'wider' },
  [Op.ZExt]: { ...conversion(Trait.Resize | Trait.Unsigned | Trait.Required, 'zext', 'int', 'int', 'Widens with zeros', zeroExtended), width: 'wider' },
  [Op.Trunc]: { ...conversion(Trait.Resize | Trait.Required, 'trunc', 'int', 'int', 'Keeps the low bits', same), width: 'narrower' },
  [Op.FExt]: { ...conversion(Trait.Required, 'fext', 'float', 'float', 'The same value in a wider float', rounded), width: 'wider' },
  [Op.FTrunc]: { ...conversion(Trait.Required, 'ftrunc', 'float', 'float', 'Rounds to a narrower float', rounded), width: 'narrower' },
  [Op.SToF]: conversion(Trait.Signed, 'stof', 'float', 'int', 'Signed integer to nearest float', (a, _b, type) => float.integerToFloat(type, a)),
  [Op.UToF]: conversion(Trait.Unsigned, 'utof', 'float', 'int', 'Unsigned integer to nearest float', (a, _b, type, from) => float.integerToFloat(type, unsigned(a, from))),
  [Op.FToS]: conversion(Trait.Signed, 'ftos', 'int', 'float', 'Float to signed integer, towards zero; any value if out of range', (a, _b, type, from) => float.floatToInteger(from, a, -signBit(type), signBit(type))),
  [Op.FToU]: conversion(Trait.Unsigned, 'ftou', 'int', 'float', 'Float to unsigned integer, likewise', (a, _b, type, from) => float.floatToInteger(from, a, 0n, 2n * signBit(type))),
  [Op.Bitcast]: { ...conversion(Trait.None, 'bitcast', 'scalar', 'scalar', 'The same bits, between an integer and a float, between two vectors, or between `ptr` and `ref`', same), width: 'equal' },
  [Op.PtrToInt]: conversion(Trait.Required, 'ptrtoint', 'int', 'ptr', 'An address as an unsigned integer', same),
  [Op.IntToPtr]: conversion(Trait.Required, 'inttoptr', 'ptr', 'int', 'An unsigned integer as an address', zeroExtended),

  [Op.Select]: pure(Trait.None, 'select', 'scalar', ['int', 'result', 'result'], 'The second operand if the first is not 0, else the third'),
  [Op.Offset]: pure(Trait.CountsUnits | Trait.Required, 'offset', 'ptr', ['ptr', 'int'], 'An address moved by a signed number of units', (a, b) => a + b),
  [Op.SizeOf]: pure(Trait.Portable, 'sizeof', 'int', [], 'The size of a type, in units'),
  [Op.Field]: pure(Trait.Portable, 'field', 'ptr', ['ptr'], 'The address of a field of a struct'),
  [Op.Element]: pure(Trait.Portable | Trait.CountsUnits, 'element', 'ptr', ['ptr', 'int'], 'An address moved by a signed number of objects of a type'),
  [Op.Load]: effectful(Trait.ScalarAccess | Trait.Required, Effect.Reads | Effect.Traps, 'load', 'scalar', ['ptr'], 'Reads memory, at any alignment'),
  [Op.Store]: effectful(Trait.ScalarAccess | Trait.Required, Effect.Writes, 'store', 'none', ['ptr', 'scalar'], 'Writes memory, at any alignment'),
  [Op.Copy]: effectful(Trait.BlockAccess | Trait.CountsUnits, Effect.Reads | Effect.Writes, 'copy', 'none', ['ptr', 'ptr', 'int'], 'Copies units to the first address from the second; the two are equal or do not overlap'),
  [Op.Fill]: effectful(Trait.BlockAccess | Trait.CountsUnits, Effect.Writes, 'fill', 'none', ['ptr', 'int', 'int'], 'Sets units to the low bits of the second operand; the third counts them'),
  [Op.Alloca]: effectful(Trait.DynamicStack | Trait.CountsUnits, Effect.Pinned, 'alloca', 'ptr', ['int'], 'Reserves units on the stack, aligned for any scalar, until the function returns'),
  [Op.StackSave]: effectful(Trait.DynamicStack, Effect.Pinned, 'stacksave', 'ptr', [], 'A mark for `stackrestore`'),
  [Op.StackRestore]: effectful(Trait.DynamicStack, Effect.Writes | Effect.Pinned, 'stackrestore', 'none', ['ptr'], 'Frees what `alloca` reserved since the mark'),
  [Op.FrameAddress]: effectful(Trait.None, ANYTHING, 'frameaddress', 'ptr', [], "The address of the frame's record, which holds the caller's frame pointer and then the return address"),
  [Op.ReturnAddress]: effectful(Trait.None, ANYTHING, 'returnaddress', 'ptr', [], "The address that the function returns to; once inlined, the one that its caller returns to"),

  [Op.Call]: effectful(Trait.Required, ANYTHING, 'call', 'any', undefined, 'Calls an address. For an aggregate result the first argument is where it goes, which the callee cannot otherwise reach'),
  [Op.Result]: effectful(Trait.Required, Effect.Pinned, 'result', 'scalar', undefined, 'A further result of the `call` or `assembly` just before it'),
  [Op.VaStart]: effectful(Trait.None, ANYTHING, 'vastart', 'none', ['ptr'], 'Points a `valist` at the first variadic argument; `copy` duplicates one'),
  [Op.VaArg]: effectful(Trait.None, ANYTHING, 'vaarg', 'any', undefined, 'Takes the next variadic argument: as its result, or into the address that is its second operand'),
  [Op.SetJump]: effectful(Trait.None, ANYTHING, 'setjump', 'int', ['ptr'], 'Saves this place in a buffer of five pointers; gives 0, and later what `longjump` passes'),
  [Op.Assembly]: effectful(Trait.None, ANYTHING, 'assembly', 'any', undefined, 'Inline assembly; its result is its first output'),
  [Op.PureAssembly]: effectful(Trait.None, Effect.Traps, 'pureassembly', 'any', undefined, 'Inline assembly that only computes its one output from its inputs, so it may be merged, copied or dropped'),

  [Op.Jump]: terminator(Trait.Required, 'jump', [], 'Goes to a block'),
  [Op.Branch]: terminator(Trait.Conditional | Trait.RequiredOnWords, 'branch', ['int'], 'Goes to the first block if the operand is not 0, else to the second'),
  [Op.Switch]: terminator(Trait.Conditional, 'switch', ['int'], 'Goes to the block of the case that holds the operand, else to the first block'),
  [Op.JumpTable]: terminator(Trait.Conditional, 'jumptable', ['int'], 'Goes to the block that a table gives for the operand, which is in range'),
  [Op.Return]: terminator(Trait.Required, 'return', undefined, 'Returns nothing, scalars, or a copy of the aggregate at an address', Effect.Reads),
  [Op.LongJump]: terminator(Trait.AbnormalExit, 'longjump', ['ptr', 'int'], 'Resumes at a `setjump` whose function is still active', ANYTHING),
  [Op.Trap]: terminator(Trait.AbnormalExit | Trait.Required, 'trap', [], 'Stops the program with a fault'),
  [Op.Unreachable]: terminator(Trait.AbnormalExit | Trait.Required, 'unreachable', [], 'Never runs'),

  [Op.SAddOverflow]: overflowTest(Trait.Signed, 'saddoverflow', 'sum', (a, b) => a + b),
  [Op.UAddOverflow]: overflowTest(Trait.Unsigned, 'uaddoverflow', 'sum', (a, b) => a + b),
  [Op.SSubOverflow]: overflowTest(Trait.Signed, 'ssuboverflow', 'difference', (a, b) => a - b),
  [Op.USubOverflow]: overflowTest(Trait.Unsigned, 'usuboverflow', 'difference', (a, b) => a - b),
  [Op.SMulOverflow]: overflowTest(Trait.Signed, 'smuloverflow', 'product', (a, b) => a * b),
  [Op.UMulOverflow]: overflowTest(Trait.Unsigned, 'umuloverflow', 'product', (a, b) => a * b),

  [Op.AtomicLoad]: effectful(Trait.Atomic, ANYTHING, 'atomicload', 'int-or-ptr', ['ptr'], 'Reads aligned memory in one step'),
  [Op.AtomicStore]: effectful(Trait.Atomic, ANYTHING, 'atomicstore', 'none', ['ptr', 'int-or-ptr'], 'Writes aligned memory in one step'),
  [Op.AtomicUpdate]: effectful(Trait.Atomic, ANYTHING, 'atomicupdate', 'int', ['ptr', 'result'], 'Combines aligned memory with the second operand in one step, and gives the old content'),
  [Op.CompareExchange]: effectful(Trait.Atomic, ANYTHING, 'compareexchange', 'int-or-ptr', ['ptr', 'result', 'result'], 'Stores the third operand if aligned memory holds the second, in one step, and gives the old content'),
  [Op.Fence]: effectful(Trait.Atomic, ANYTHING, 'fence', 'none', [], 'Orders the accesses before it against those after it'),

  [Op.Try]: terminator(Trait.Portable, 'try', [], 'Goes to the first block if the `call` just before it returned, and to the second if it threw'),
  [Op.Catch]: effectful(Trait.Portable, Effect.Pinned, 'catch', 'ptr', [], 'The exception, at the start of the second block of a `try`'),
  [Op.Throw]: terminator(Trait.Portable | Trait.AbnormalExit, 'throw', ['ptr'], 'Leaves the function with an exception; faults if it is null', ANYTHING),

  [Op.Splat]: pure(Trait.Vector | Trait.Required, 'splat', 'vector', ['lane'], 'A vector with the operand in every lane'),
  [Op.ExtractLane]: pure(Trait.Vector | Trait.Required, 'extractlane', 'scalar', ['vector'], 'One lane'),
  [Op.InsertLane]: pure(Trait.Vector | Trait.Required, 'insertlane', 'vector', ['result', 'lane'], 'The vector with one lane replaced'),
  [Op.Shuffle]: pure(Trait.Vector, 'shuffle', 'vector', ['result', 'result'], 'The listed lanes of two vectors'),
  [Op.SMin]: lanewise(Trait.Signed, 'smin', 'The lesser, signed', least),
  [Op.SMax]: lanewise(Trait.Signed, 'smax', 'The greater, signed', greatest),
  [Op.UMin]: lanewise(Trait.Unsigned, 'umin', 'The lesser, unsigned', (a, b, type) => least(unsigned(a, type), unsigned(b, type))),
  [Op.UMax]: lanewise(Trait.Unsigned, 'umax', 'The greater, unsigned', (a, b, type) => greatest(unsigned(a, type), unsigned(b, type))),
  [Op.Abs]: pure(Trait.Vector, 'abs', 'int-vector', ['result'], 'Magnitude, wrapping', (a) => greatest(a, -a)),
  [Op.SAddSat]: lanewise(Trait.Signed, 'saddsat', 'Signed sum, or the nearest value that fits', (a, b, type) => saturated(a + b, type)),
  [Op.UAddSat]: lanewise(Trait.Unsigned, 'uaddsat', 'Unsigned sum, or the nearest value that fits', (a, b, type) => least(unsigned(a, type) + unsigned(b, type), unsigned(-1n, type))),
  [Op.SSubSat]: { ...lanewise(Trait.Signed, 'ssubsat', 'Signed difference, or the nearest value that fits', (a, b, type) => saturated(a - b, type)), commutative: false },
  [Op.USubSat]: { ...lanewise(Trait.Unsigned, 'usubsat', 'Unsigned difference, or 0', (a, b, type) => greatest(unsigned(a, type) - unsigned(b, type), 0n)), commutative: false },
  [Op.UAverage]: lanewise(Trait.Unsigned, 'uaverage', 'Half of the exact unsigned sum, rounded up', (a, b, type) => (unsigned(a, type) + unsigned(b, type) + 1n) >> 1n),
  [Op.SWidenLow]: widening(Trait.Signed, 'swidenlow', 'The first half of the lanes, twice as wide, by `sext`, `fext` or `stof`'),
  [Op.SWidenHigh]: widening(Trait.Signed, 'swidenhigh', 'The same for the second half'),
  [Op.UWidenLow]: widening(Trait.Unsigned, 'uwidenlow', 'The first half of the lanes, twice as wide, by `zext`'),
  [Op.UWidenHigh]: widening(Trait.Unsigned, 'uwidenhigh', 'The same for the second half'),
  [Op.Narrow]: pure(Trait.Vector, 'narrow', 'vector', ['vector', 'first'], 'The lanes of both operands in turn, half as wide, by `trunc`, `ftrunc` or `ftos`'),
  [Op.DotPairs]: { ...pure(Trait.Vector, 'dotpairs', 'int-vector', ['int-vector', 'first'], 'For each two signed `i16` lanes, the sum of their products, as an `i32`'), commutative: true },
  [Op.SumDiffs]: { ...pure(Trait.Vector, 'sumdiffs', 'int-vector', ['int-vector', 'first'], 'For each eight unsigned `i8` lanes, the sum of their absolute differences, as an `i64`'), commutative: true },
  [Op.MaskedLoad]: effectful(Trait.Vector, Effect.Reads | Effect.Traps, 'maskedload', 'vector', ['ptr', 'int-vector'], 'Reads only the lanes that a mask has, and gives 0 in the others'),
  [Op.MaskedStore]: effectful(Trait.Vector, Effect.Writes, 'maskedstore', 'none', ['ptr', 'int-vector', 'vector'], 'Writes only the lanes of the third operand that a mask has'),

  [Op.Prefetch]: effectful(Trait.None, Effect.Pinned, 'prefetch', 'none', ['ptr'], 'Starts to bring memory into the cache; the address may be invalid'),
};

/** An operation's row. */
export function opInfo(op: Op): OpInfo {
  return TABLE[op];
}

/** Every `Op` is below this, so an array of this length can be indexed by operation. */
export const OP_COUNT: number = Object.keys(TABLE).length;

/** Every operation that an instruction can have. */
export function instructionOps(): Op[] {
  return Array.from({ length: OP_COUNT }, (_, op): Op => op).filter((op) => TABLE[op].traits & Trait.Instruction);
}

/** The form in which constants are kept: integers and pointers signed, floats and vectors as unsigned bits. */
export function normalize(type: Type, bits: bigint): bigint {
  return isFloat(type) || isVector(type) ? BigInt.asUintN(bitsOf(type), bits) : BigInt.asIntN(bitsOf(type), bits);
}

/**
 * The result of a pure operation on normalised constants, or undefined if it has no defined one.
 * `from` is the type of the first operand. Vectors are left to `foldVector`.
 */
export function fold(op: Op, type: Type, from: Type, left: bigint, right = 0n): bigint | undefined {
  if (isVector(from)) return undefined;
  const result = TABLE[op].fold?.(left, right, type, from);
  return result === undefined ? undefined : normalize(type, result);
}
