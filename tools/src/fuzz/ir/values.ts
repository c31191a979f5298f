// Random IR values without undefined behaviour. Some are safe only behind a branch, so that speculating them shows.
import {
  bitsOf,
  type DataLayout,
  type DataType,
  Flag,
  type FunctionBuilder,
  hasTrait,
  instructionOps,
  Op,
  opInfo,
  Trait,
  Type,
  type Value,
  type Variable,
} from '@callframe/ir';
import type { Choices } from '../choices.ts';
import { intervalOf } from '../counting.ts';

/**
 * The type of every array. Pointers lead into its first three elements, and it has room for 24 of the widest integer
 * after that.
 */
export const ARRAY: DataType = { kind: 'array', element: Type.I64, length: 50 };
export const PAIR: DataType = { kind: 'array', element: Type.I64, length: 4 };
export const MOST_INDEX = 7n;

const SMALL = [0, 1, 0, 1, -1, 2, 3, 4, 5, 7, 8, 10, 15, 16, -8, 31, 32, 63, 100, 127, 128, 255, 256, 1000].map(BigInt);
const LARGE = [15n, 16n, 30n, 31n, 32n, 52n, 63n, 64n, 127n].flatMap((bit) => [
  1n << bit,
  (1n << bit) - 1n,
  -(1n << bit),
  1n - (1n << bit),
]);

/** The operations come from the opcode table, so a new one is tested as soon as it has its traits. */
function opsWith(trait: Trait, operands: number): Op[] {
  return instructionOps().filter((op) => hasTrait(op, trait) && opInfo(op).operands?.length === operands);
}

const BINARY = [Op.Add, Op.Add, Op.Sub, Op.And, Op.And, Op.Or, Op.Xor, Op.Mul, ...opsWith(Trait.IntegerArithmetic, 2)];
const UNARY = [Op.Neg, Op.Not, ...opsWith(Trait.IntegerArithmetic, 1)];
const COMPARISONS = opsWith(Trait.IntegerComparison, 2);
const DIVISIONS = opsWith(Trait.Division, 2);
const OVERFLOW_TESTS = opsWith(Trait.OverflowTest, 2);
const FLOAT_BINARY = opsWith(Trait.FloatArithmetic, 2);
const FLOAT_COMPARISONS = opsWith(Trait.FloatComparison, 2);

/** The induction variable of a loop around. */
export interface Induction {
  readonly variable: Variable;
  /** Whether it stays from 0 to `MOST_INDEX`. */
  readonly isIndex: boolean;
}

export class Values {
  readonly types: readonly Type[];
  readonly inductions: Induction[] = [];
  readonly arrays: Value[];
  readonly pair: Value;
  readonly pointer: Variable;
  private readonly variables: Variable[][];
  /** Comparisons that have been written once, to be asked again. */
  private readonly tests: (() => Value)[] = [];

  /** The function's parameters are `zero`, which is always 0, an input, `maybe`, which may be null, and arrays. */
  constructor(
    private readonly choices: Choices,
    private readonly b: FunctionBuilder,
    private readonly layout: DataLayout,
  ) {
    const [, input, , ...arrays] = b.parameters;
    const all = [Type.I32, Type.I32, Type.I16, Type.I64, Type.I64, layout.c.char, Type.I128];
    this.types = [layout.c.int, choices.pick(all)];
    const initial = (type: Type): Value => (choices.oneIn(3) ? this.constant(type) : b.resize(input, type, 'sign'));
    this.variables = this.types.map((type) => [0, 1].map(() => b.variable(initial(type))));
    this.arrays = [b.fn.symbol('shared'), b.fn.symbol('own'), ...arrays];
    if (choices.oneIn(3)) this.arrays.push(this.slot(ARRAY));
    this.pair = this.slot(PAIR);
    this.pointer = b.variable(choices.pick(this.arrays));
  }

  get allVariables(): Variable[] {
    return this.variables.flat();
  }

  variable(type: Type): Variable {
    return this.choices.pick(this.variables[this.types.indexOf(type)]);
  }

  slot(type: DataType): Value {
    const { b } = this;
    const address = b.fn.addSlot({ type });
    b.fill(address, b.constant(Type.I16, this.choices.pick([0, 1, -1])), b.sizeOf(type));
    return address;
  }

  constant(type: Type): Value {
    return this.b.constant(type, this.choices.pick(this.choices.oneIn(5) ? LARGE : SMALL));
  }

  /** A number as a constant, or as a value that no pass can know. */
  known(type: Type, number: bigint): Value {
    const { b } = this;
    if (!this.choices.oneIn(2)) return b.constant(type, number);
    return b.binary(Op.Xor, b.resize(b.parameters[0], type, 'sign'), number);
  }

  address(type: Type): Value {
    const { b, choices } = this;
    const element = (base: Value): Value =>
      b.element(type, base, choices.oneIn(2) ? this.index() : BigInt(choices.below(3)));
    return choices.part(() =>
      choices.weighted([
        [5, () => element(choices.pick(this.arrays))],
        [1, () => element(this.pointer.get())],
        [1, () => b.element(type, this.pair, BigInt(choices.below(2)))],
        [2, () => b.fn.symbol('scalar')],
      ]),
    );
  }

  condition(depth: number): Value {
    const { b, choices, tests } = this;
    const type = choices.pick(this.types);
    return choices.part(() =>
      choices.weighted([
        [5, () => b.compare(choices.pick(COMPARISONS), this.value(type, depth), this.value(type, 0))],
        [5, () => this.test()],
        [tests.length > 0 ? 4 : 0, () => choices.pick(tests)()],
        [1, () => this.value(type, depth)],
        [
          2,
          () =>
            b.compare(
              choices.pick(OVERFLOW_TESTS),
              this.value(type, depth),
              choices.oneIn(2) ? this.value(type, 0) : 1n,
            ),
        ],
        [1, () => b.binary(choices.pick([Op.And, Op.Or]), this.test(), this.test())],
        [Number(depth > 0), () => b.compare(choices.pick(FLOAT_COMPARISONS), this.float(1), this.float(0))],
      ]),
    );
  }

  value(type: Type, depth: number): Value {
    const { b, choices, inductions } = this;
    const resized = (value: Value): Value => b.resize(value, type, choices.pick(['sign', 'zero'] as const));
    const inner = (of = type): Value => this.value(of, depth - 1);
    const deep = Number(depth > 0);
    return choices.part(() =>
      choices.weighted([
        [1, () => this.constant(type)],
        [2, () => this.variable(type).get()],
        [Number(inductions.length > 0), () => resized(choices.pick(inductions).variable.get())],
        [3 * deep, () => b.load(type, this.address(type))],
        [6 * deep, () => this.binary(choices.pick(BINARY), inner(), choices.oneIn(2) ? inner() : this.constant(type))],
        [deep, () => b.unary(choices.pick(UNARY), inner())],
        [deep, () => resized(choices.oneIn(3) ? this.condition(0) : inner(choices.pick(this.types)))],
        [deep, () => b.select(this.condition(0), inner(), this.value(type, 0))],
        [deep, () => this.sumThatMayWrap(type)],
        [
          deep,
          () =>
            this.guarded(b.compare(Op.Ne, b.parameters[2], 0n), this.constant(type), () =>
              b.load(type, b.parameters[2]),
            ),
        ],
      ]),
    );
  }

  /** An `f64` that is only ever compared, since a pass may turn one NaN into another. */
  private float(depth: number): Value {
    const { b, choices } = this;
    return choices.weighted([
      [1, () => b.constant(Type.F64, choices.pick([0, -0, 1, 2, 0.25, 0.1]))],
      [1, () => b.convert(choices.pick([Op.SToF, Op.UToF]), Type.F64, this.value(this.types[1], 0))],
      [1, () => b.convert(Op.FExt, Type.F64, b.load(Type.F32, this.address(Type.F32)))],
      [2 * depth, () => b.binary(choices.pick(FLOAT_BINARY), this.float(0), this.float(0))],
    ]);
  }

  /** A comparison of a variable with a constant. */
  private test(): Value {
    const { b, choices } = this;
    const [[variable], op, bound] = [choices.pick(this.variables), choices.pick(COMPARISONS), choices.pick(SMALL)];
    const write = (): Value => b.compare(op, variable.get(), bound);
    this.tests.push(write);
    return write();
  }

  private binary(op: Op, left: Value, right: Value): Value {
    const { b } = this;
    if (!hasTrait(op, Trait.Division)) return b.binary(op, left, right);
    const isSafe = b.compare(Op.UGt, b.binary(Op.Add, right, 1n), 1n);
    const other = this.choices.oneIn(2) ? this.choices.pick(DIVISIONS) : undefined;
    return this.guarded(isSafe, left, () => {
      const result = b.binary(op, left, right);
      return other ? b.binary(Op.Xor, result, b.binary(other, left, right)) : result;
    });
  }

  /**
   * `x + c`, either wrapping or `nowrap` behind a test. The two often meet, and then the flag holds on one path only.
   */
  private sumThatMayWrap(type: Type): Value {
    const { b, choices } = this;
    const [x, term] = [this.variable(type).get(), choices.pick([1n, 100n])];
    if (choices.oneIn(2)) return b.binary(Op.Add, x, term);
    const fits = b.compare(Op.SLe, x, intervalOf(bitsOf(type), true).max - term);
    return this.guarded(fits, x, () => b.binary(Op.Add, x, term, Flag.NoSignedWrap));
  }

  private guarded(condition: Value, otherwise: Value, compute: () => Value): Value {
    const { b } = this;
    const [guarded, join] = [b.addBlock(), b.addBlock(b.fn.type(otherwise))];
    b.branch(condition, guarded, [join, otherwise]);
    b.moveTo(guarded);
    b.jump(join, compute());
    b.moveTo(join);
    return join.parameters[0];
  }

  private index(): Value {
    const { b, choices } = this;
    const indexes = this.inductions.filter(({ isIndex }) => isIndex);
    if (indexes.length === 0 || choices.oneIn(5)) return b.binary(Op.And, this.value(this.layout.c.int, 0), MOST_INDEX);
    const index = choices.pick(indexes).variable.get();
    if (!choices.oneIn(2)) return index;
    const type = b.fn.type(index);
    const other = choices.oneIn(2)
      ? b.resize(choices.pick(indexes).variable.get(), type, 'sign')
      : this.known(type, BigInt(choices.below(4)));
    const scaled = b.binary(Op.Mul, index, choices.pick([1n, 2n]), Flag.NoSignedWrap);
    return b.binary(Op.Add, scaled, other, choices.pick([Flag.None, Flag.NoSignedWrap]));
  }
}
