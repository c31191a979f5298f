// The IR's vectors, on NEON. Each operation has a cost and a rule; legalisation rewrites those that have no cost.
import { Access, type Register } from '@callframe/codegen';
import { bitsOf, isFloat, isVector, laneTypeOf, Op, swapComparison, type Type, type Value } from '@callframe/ir';
import { immediate, scalarView, View, vectorView } from '@callframe/isa-aarch64';
import { type Argument, def, type Use, use } from '../code.ts';
import { viewOf } from '../registers.ts';
import { FLOAT_MNEMONICS } from './floats.ts';
import { signOf } from './operands.ts';
import { EVERY_BYTE, type Selector } from './selector.ts';
import { costOfShuffle, selectShuffle } from './shuffles.ts';

interface VectorRule {
  /** How many instructions it takes, given the size of the result's lanes, or undefined if there are none for that. */
  cost(size: number, type: Type, from: Type): number | undefined;
  select(s: Selector, value: Value, size: number): void;
}

const laneSize = (type: Type): number => bitsOf(laneTypeOf(type)) / 8;
const hasFloats = (type: Type): boolean => isFloat(laneTypeOf(type));
const below64 = (cost: number) => (size: number) => (size < 8 ? cost : undefined);

/** An operation's operands, as lanes of `size` bytes in `total` bytes. */
function sources(s: Selector, value: Value, size: number, total = 16): Use[] {
  return s.fn.operands(value).map((operand) => s.read(operand, vectorView(size, total)));
}

/** Adds an instruction that gives the value, as lanes of `size` bytes. */
function finish(s: Selector, value: Value, mnemonic: string, size: number, ...operands: Argument[]): void {
  s.emit(mnemonic, s.write(value, vectorView(size)), ...operands);
}

/** Adds an instruction that changes only a part of its result, which starts as a copy of `start`. */
function update(
  s: Selector,
  value: Value,
  start: Register,
  mnemonic: string,
  [view, lane]: [View, number?],
  ...operands: Argument[]
): void {
  s.copy(s.result(value), start);
  s.emit(mnemonic, use(s.result(value), view, Access.Read | Access.Write, lane), ...operands);
}

/** One instruction on the same lanes, or with `fixedSize` on bytes whatever the lanes. */
function plain(mnemonic: string, cost: VectorRule['cost'] = () => 1, fixedSize?: number): VectorRule {
  return {
    cost,
    select: (s, value, size) => finish(s, value, mnemonic, fixedSize ?? size, ...sources(s, value, fixedSize ?? size)),
  };
}

/** Takes each bit from a `select`'s second operand where the mask has a one, and otherwise from its third. */
export function selectBits(s: Selector, value: Value, mask: Register): void {
  const [, first, second] = s.fn.operands(value);
  update(s, value, mask, 'bsl', [View.V16B], s.read(first, View.V16B), s.read(second, View.V16B));
}

/** `add` and `sub` absorb a product. */
function sum(mnemonic: 'add' | 'sub'): VectorRule {
  const select: VectorRule['select'] = (s, value, size) => {
    const [left, right] = s.fn.operands(value);
    const [addend, product] = mnemonic === 'add' && s.absorbs(left, Op.Mul) ? [right, left] : [left, right];
    if (!s.absorbs(product, Op.Mul)) finish(s, value, mnemonic, size, ...sources(s, value, size));
    else update(s, value, s.copySource(addend), `ml${mnemonic[0]}`, [vectorView(size)], ...sources(s, product, size));
  };
  return { cost: () => 1, select };
}

/** NEON tests only for equal and greater, so the other comparisons turn their operands round, or invert the mask. */
const COMPARISONS: Readonly<Partial<Record<Op, string>>> = {
  [Op.Eq]: 'cmeq',
  [Op.Ne]: 'cmeq',
  [Op.SGt]: 'cmgt',
  [Op.SGe]: 'cmge',
  [Op.UGt]: 'cmhi',
  [Op.UGe]: 'cmhs',
  [Op.FEq]: 'fcmeq',
  [Op.FNe]: 'fcmeq',
  [Op.FGt]: 'fcmgt',
  [Op.FGe]: 'fcmge',
};

function comparison(op: Op): VectorRule {
  const inverts = op === Op.Ne || op === Op.FNe;
  const mnemonic = COMPARISONS[op] ?? COMPARISONS[swapComparison(op)] ?? '';
  const select: VectorRule['select'] = (s, value, size) => {
    const operands = op in COMPARISONS ? sources(s, value, size) : sources(s, value, size).reverse();
    if (inverts)
      finish(s, value, 'mvn', 1, use(s.compute(mnemonic, vectorView(size), ...operands).register, View.V16B));
    else finish(s, value, mnemonic, size, ...operands);
  };
  return { cost: () => (inverts ? 2 : 1), select };
}

/** A shift by a register goes left, and right if the count is negative. It reads each lane's count from its low byte. */
const SHIFT: VectorRule = {
  cost: (_, __, from) => (isVector(from) ? 3 : 1),
  select(s, value, size) {
    const [source, count] = s.fn.operands(value);
    const [isLeft, sign, mask] = [s.fn.op(value) === Op.Shl, signOf(s, value), 8 * size - 1];
    const [shifted, constant] = [s.read(source, vectorView(size)), s.fn.smallConstant(count)];
    if (constant !== undefined) {
      finish(s, value, isLeft || !(constant & mask) ? 'shl' : `${sign}shr`, size, shifted, immediate(constant & mask));
      return;
    }
    let counts = isVector(s.fn.type(count))
      ? s.compute('and', View.V16B, s.read(count, View.V16B), s.readVector(BigInt(mask) * EVERY_BYTE))
      : s.compute('dup', View.V16B, s.compute('and', View.W, s.read(count, View.W), immediate(mask)));
    if (!isLeft) counts = s.compute('neg', View.V16B, counts);
    finish(s, value, `${sign}shl`, size, shifted, use(counts.register, vectorView(size)));
  },
};

/** The whole products of the first halves of two vectors, and of the second halves, each as lanes of `size` bytes. */
function longProducts(s: Selector, value: Value, sign: string, size: number): Register[] {
  const products = (mnemonic: string, total: number): Use =>
    s.compute(mnemonic, vectorView(2 * size), ...sources(s, value, size, total));
  return [products(`${sign}mull`, 8).register, products(`${sign}mull2`, 16).register];
}

const MULTIPLY_HIGH: VectorRule = {
  cost: below64(3),
  select: (s, value, size) =>
    finish(
      s,
      value,
      'uzp2',
      size,
      ...longProducts(s, value, signOf(s, value), size).map((each) => use(each, vectorView(size))),
    ),
};

/** Gives the value the sums of the bytes in each of its lanes, by adding neighbours until the lanes are that wide. */
function sumBytes(s: Selector, value: Value, bytes: Use, size: number): void {
  let sums = bytes;
  for (let wider = 2; wider <= size; wider *= 2) sums = s.compute('uaddlp', vectorView(wider), sums);
  s.copy(s.result(value), sums.register);
}

function widening(isHigh: boolean): VectorRule {
  const select: VectorRule['select'] = (s, value, size) => {
    const [source] = sources(s, value, size / 2, isHigh ? 16 : 8);
    const [extend, half] = [`${signOf(s, value)}xtl`, isHigh ? '2' : ''];
    if (hasFloats(s.fn.type(s.fn.operand(value, 0)))) finish(s, value, `fcvtl${half}`, size, source);
    else if (hasFloats(s.fn.type(value))) finish(s, value, 'scvtf', size, s.compute(extend + half, View.V2D, source));
    else finish(s, value, extend + half, size, source);
  };
  return { cost: (_, type, from) => (hasFloats(type) === hasFloats(from) ? 1 : 2), select };
}

const NARROW: VectorRule = {
  cost: (_, type, from) => (hasFloats(type) ? 2 : hasFloats(from) ? 3 : 1),
  select(s, value, size) {
    let halves = sources(s, value, 2 * size);
    if (hasFloats(s.fn.type(value))) {
      update(s, value, s.compute('fcvtn', View.V2S, halves[0]).register, 'fcvtn2', [View.V4S], halves[1]);
      return;
    }
    if (hasFloats(s.fn.type(s.fn.operand(value, 0))))
      halves = halves.map((half) => s.compute('fcvtzs', View.V2D, half));
    finish(s, value, 'uzp1', size, ...halves.map(({ register }) => use(register, vectorView(size))));
  },
};

/** A scalar as the source of a lane: a general register, or a float as lane 0 of its own. */
function laneSource(s: Selector, scalar: Value): Argument {
  return isFloat(s.fn.type(scalar)) ? use(s.register(scalar), s.view(scalar), Access.Read, 0) : s.readOrZero(scalar);
}

const LANE_RULES: readonly (readonly [Op, VectorRule['select']])[] = [
  [Op.Splat, (s, value, size) => finish(s, value, 'dup', size, laneSource(s, s.fn.operand(value, 0)))],
  [
    Op.InsertLane,
    (s, value, size) => {
      const [vector, scalar] = s.fn.operands(value);
      update(
        s,
        value,
        s.copySource(vector),
        'ins',
        [scalarView(size), s.fn.detail<Op.InsertLane>(value)],
        laneSource(s, scalar),
      );
    },
  ],
  [
    Op.ExtractLane,
    (s, value, size) => {
      const source = use(
        s.register(s.fn.operand(value, 0)),
        scalarView(size),
        Access.Read,
        s.fn.detail<Op.ExtractLane>(value),
      );
      const isGeneral = !isFloat(s.fn.type(value));
      s.emit(isGeneral ? 'umov' : 'dup', def(s.result(value), viewOf(isGeneral, size)), source);
    },
  ],
  [Op.Select, (s, value) => selectBits(s, value, s.copySource(s.fn.operand(value, 0)))],
  [Op.Shuffle, selectShuffle],
];

const ORDERS = [Op.SLt, Op.SLe, Op.ULt, Op.ULe, Op.FLt, Op.FLe];

const RULES = new Map<Op, VectorRule>([
  ...[...FLOAT_MNEMONICS].map(([op, mnemonic]) => [op, plain(mnemonic)] as const),
  ...[...Object.keys(COMPARISONS).map(Number), ...ORDERS].map((op: Op) => [op, comparison(op)] as const),
  ...LANE_RULES.map(([op, select]) => [op, { cost: () => 1, select }] as const),
  [Op.Add, sum('add')],
  [Op.Sub, sum('sub')],
  [Op.Mul, plain('mul', below64(1))],
  [Op.SMulHigh, MULTIPLY_HIGH],
  [Op.UMulHigh, MULTIPLY_HIGH],
  [Op.And, plain('and', undefined, 1)],
  [Op.Or, plain('orr', undefined, 1)],
  [Op.Xor, plain('eor', undefined, 1)],
  [Op.Not, plain('mvn', undefined, 1)],
  [Op.Neg, plain('neg')],
  [Op.Abs, plain('abs')],
  [Op.SMin, plain('smin', below64(1))],
  [Op.SMax, plain('smax', below64(1))],
  [Op.UMin, plain('umin', below64(1))],
  [Op.UMax, plain('umax', below64(1))],
  [Op.SAddSat, plain('sqadd')],
  [Op.UAddSat, plain('uqadd')],
  [Op.SSubSat, plain('sqsub')],
  [Op.USubSat, plain('uqsub')],
  [Op.UAverage, plain('urhadd', below64(1))],
  [Op.Clz, plain('clz', below64(1))],
  [Op.Shl, SHIFT],
  [Op.LShr, SHIFT],
  [Op.AShr, SHIFT],
  [Op.SWidenLow, widening(false)],
  [Op.UWidenLow, widening(false)],
  [Op.SWidenHigh, widening(true)],
  [Op.UWidenHigh, widening(true)],
  [Op.Narrow, NARROW],
  [
    Op.ByteSwap,
    {
      cost: (size) => (size > 1 ? 1 : undefined),
      select: (s, value, size) => finish(s, value, `rev${8 * size}`, 1, ...sources(s, value, 1)),
    },
  ],
  [
    Op.Popcount,
    {
      cost: (size) => 1 + Math.log2(size),
      select: (s, value, size) => sumBytes(s, value, s.compute('cnt', View.V16B, ...sources(s, value, 1)), size),
    },
  ],
  [
    Op.SumDiffs,
    {
      cost: () => 4,
      select: (s, value) => sumBytes(s, value, s.compute('uabd', View.V16B, ...sources(s, value, 1)), 8),
    },
  ],
  [
    Op.DotPairs,
    {
      cost: () => 3,
      select: (s, value) =>
        finish(s, value, 'addp', 4, ...longProducts(s, value, 's', 2).map((each) => use(each, View.V4S))),
    },
  ],
]);

export function costOfVectorOperation(op: Op, type: Type, from: Type, lanes?: readonly number[]): number | undefined {
  if (op === Op.Shuffle && lanes) return costOfShuffle(lanes);
  if (op === Op.Select && !isVector(from)) return 4;
  return RULES.get(op)?.cost(laneSize(type), type, from);
}

/** Whether an instruction needs one of these rules. Those that only move a vector, or test a scalar, have the usual ones. */
export function hasVectorRule({ fn }: Selector, value: Value): boolean {
  const op = fn.op(value);
  return fn.worksOnVectors(value) && RULES.has(op) && (op !== Op.Select || isVector(fn.type(fn.operand(value, 0))));
}

export function selectVectorOperation(s: Selector, value: Value): void {
  RULES.get(s.fn.op(value))?.select(s, value, laneSize(s.fn.type(value)));
}
