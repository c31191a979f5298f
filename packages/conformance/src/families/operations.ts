// One case for each operation on each type, over every pair of edge values. The expected results come from the opcode
// table, which is the IR's definition. Backends treat constant operands specially, so those are tried as well; and a
// comparison is tried as a value, as a branch and as the condition of a select.
import {
  bitsOf,
  FLOAT_TYPES,
  Flag,
  floatToNumber,
  fold,
  hasTrait,
  INTEGER_TYPES,
  instructionOps,
  integerType,
  isComparison,
  isComputation,
  isFloat,
  isInteger,
  type Module,
  Op,
  opInfo,
  Trait,
  Type,
  type TypeRule,
  typeName,
  type Value,
} from '@callframe/ir';
import type { Case } from '../case.ts';
import { CaseBuilder, expectEqual, SMALL } from './case-builder.ts';
import { conversionValues, edgeValues, PATTERN, shiftCounts } from './edge-values.ts';

/** The types whose operations make a feature of their own. */
const OPTIONAL_TYPES = [
  [Type.F80, 'extended-floats'],
  [Type.F128, 'quad-floats'],
  [Type.I128, 'i128'],
] as const;

/** The result types with which comparisons and overflow tests are tried. */
const CONDITIONS = [Type.I8, Type.I16, Type.I32, Type.I64];

/** Whether an operation gives 1 or 0. */
function isTest(op: Op): boolean {
  return isComparison(op) || hasTrait(op, Trait.OverflowTest);
}

function featureOf(op: Op): string {
  if (hasTrait(op, Trait.OverflowTest)) return 'overflow';
  if (hasTrait(op, Trait.Division)) return 'division';
  if (hasTrait(op, Trait.Shift | Trait.Rotation)) return 'shifts';
  if (hasTrait(op, Trait.Logic | Trait.BitCount) || op === Op.Not || op === Op.ByteSwap) return 'bits';
  if (op === Op.Mul || op === Op.SMulHigh || op === Op.UMulHigh) return 'multiplication';
  if (hasTrait(op, Trait.IntegerArithmetic)) return 'arithmetic';
  if (hasTrait(op, Trait.FloatArithmetic)) return 'float-arithmetic';
  if (hasTrait(op, Trait.IntegerComparison)) return 'comparisons';
  if (hasTrait(op, Trait.FloatComparison)) return 'float-comparisons';
  return hasTrait(op, Trait.Resize) ? 'conversions' : 'float-conversions';
}

/** What a row of operands should give. */
enum Expect {
  Bits,
  Anything,
  NotANumber,
}

export function operationCases(): Case[] {
  const ops = instructionOps().filter((op) => isComputation(op) && op !== Op.PtrToInt && op !== Op.IntToPtr);
  return ops.flatMap((op) => typesFor(op).map(([type, from]) => new OperationCase(op, type, from)));
}

/** Every result type and first operand type that go together. */
function typesFor(op: Op): [Type, Type][] {
  const { result, operands = [], width } = opInfo(op);
  const fitting = (rule: TypeRule): readonly Type[] =>
    rule === 'float' ? FLOAT_TYPES : rule === 'scalar' ? [...INTEGER_TYPES, ...FLOAT_TYPES] : INTEGER_TYPES;
  if (isTest(op))
    return fitting(operands[0]).map((from, index) => [
      CONDITIONS[(opInfo(op).name.charCodeAt(1) + index) % CONDITIONS.length],
      from,
    ]);
  if (operands[0] === 'result') return fitting(result).map((type) => [type, type]);
  const sign = width && { wider: 1, narrower: -1, equal: 0 }[width];
  const pairs = fitting(result).flatMap((type) => fitting(operands[0]).map((from): [Type, Type] => [type, from]));
  return pairs.filter(([type, from]) => type !== from && (!width || Math.sign(bitsOf(type) - bitsOf(from)) === sign));
}

function show(type: Type, bits: bigint): string {
  const pattern = `0x${BigInt.asUintN(bitsOf(type), bits).toString(16)}`;
  return `${isFloat(type) ? floatToNumber(type, bits) : bits} (${pattern})`;
}

/** Check `n` is row `n − 1` of the table in which the left operands go down and the right ones across. */
class OperationCase implements Case {
  readonly feature: string;
  readonly name: string;
  private readonly isBinary: boolean;

  constructor(
    private readonly op: Op,
    private readonly type: Type,
    private readonly from: Type,
  ) {
    const types = hasTrait(op, Trait.Conversion) ? [from, type] : [from];
    this.feature = OPTIONAL_TYPES.find(([optional]) => types.includes(optional))?.[1] ?? featureOf(op);
    this.name = [opInfo(op).name, ...types.map(typeName)].join('-');
    this.isBinary = opInfo(op).operands?.length === 2;
  }

  describe(check: number): string {
    const { op, type, from } = this;
    const row = this.rows()[check - 1];
    if (!row) return `exited with ${check}`;
    const operands = row.slice(0, this.isBinary ? 2 : 1).map((bits) => show(from, bits));
    return `${opInfo(op).name} of ${operands.join(' and ')} should be ${show(type, fold(op, type, from, ...row) ?? 0n)}`;
  }

  modules(): Module[] {
    const { from } = this;
    const builder = new CaseBuilder();
    const [lefts, rights] = this.operands();
    const check = this.checker(builder);
    const leftAt = this.reader(builder, lefts, Flag.Volatile);
    const rightAt = this.isBinary ? this.reader(builder, rights, Flag.None) : undefined;
    const constant = (bits: bigint): Value => builder.fn.constant(from, bits);
    const after = (row: Value, rows: number): Value => builder.binary(Op.Add, row, BigInt(rows));
    const rowStart = builder.variable(builder.constant(SMALL, 0));
    builder.repeat(lefts.length, (down) => {
      const row = rowStart.get();
      rowStart.set(after(row, rights.length));
      if (!rightAt) return check(row, () => [leftAt(down)]);
      builder.repeat(rights.length, (across) =>
        check(builder.binary(Op.Add, row, across), () => [leftAt(down), rightAt(across)], true),
      );
      const left = leftAt(down);
      for (const [across, right] of rights.entries()) {
        if (this.triesAsConstant(across)) check(after(row, across), () => [left, constant(right)]);
      }
    });
    if (rightAt) {
      builder.repeat(rights.length, (across) => {
        for (const down of [0, lefts.length - 2])
          check(after(across, down * rights.length), () => [constant(lefts[down]), rightAt(across)]);
      });
    }
    return builder.done();
  }

  /**
   * Whether to try an edge value as a constant operand. All are tried where backends reduce strength, and elsewhere
   * only a sample, to keep the case small.
   */
  private triesAsConstant(index: number): boolean {
    const { op } = this;
    return (
      op === Op.Mul ||
      hasTrait(op, Trait.Division | Trait.Shift) ||
      index === 0 ||
      (index + opInfo(op).name.length) % 3 === 0
    );
  }

  private operands(): [bigint[], bigint[]] {
    const { op, from } = this;
    if (!this.isBinary) return [conversionValues(from), [0n]];
    return [edgeValues(from), hasTrait(op, Trait.Shift | Trait.Rotation) ? shiftCounts(from) : edgeValues(from)];
  }

  private rows(): [bigint, bigint][] {
    const [lefts, rights] = this.operands();
    return lefts.flatMap((left) => rights.map((right): [bigint, bigint] => [left, right]));
  }

  /** Integers are cut from wider ones, so that a register's unused bits are not zeros by luck. */
  private reader(builder: CaseBuilder, values: bigint[], flags: Flag): (index: Value) => Value {
    const { from } = this;
    const width = bitsOf(from);
    const stored = isInteger(from) && width < 64 && flags === Flag.Volatile ? integerType(width * 2) : from;
    const withJunk = (bits: bigint): bigint =>
      BigInt.asIntN(width * 2, BigInt.asUintN(width, bits) | (PATTERN << BigInt(width)));
    const at = builder.table(stored, stored === from ? values : values.map(withJunk));
    return (index) => builder.resize(builder.load(stored, at(index), flags), from, 'zero');
  }

  /** Gives a function that writes the check of one row. */
  private checker(builder: CaseBuilder): (row: Value, operands: () => Value[], inEveryForm?: boolean) => void {
    const { op, type, from } = this;
    const results = this.rows().map((row) => fold(op, type, from, ...row));
    const kinds = results.map((bits) => {
      if (bits === undefined) return Expect.Anything;
      return isFloat(type) && Number.isNaN(floatToNumber(type, bits)) ? Expect.NotANumber : Expect.Bits;
    });
    const stored = isTest(op) ? Type.I8 : type;
    const expectedAt = builder.table(
      stored,
      results.map((bits) => bits ?? 0n),
    );
    const kindAt = kinds.some((kind) => kind !== Expect.Bits) ? builder.table(Type.I8, kinds.map(BigInt)) : undefined;
    const actualAt = builder.data(type, []);
    const small = (value: number): Value => builder.constant(SMALL, value);
    let calls = 0;

    return (row, operands, inEveryForm) => {
      const number = builder.binary(Op.Add, row, 1n);
      const compute = (): Value => builder.emit(op, type, operands());
      const is = (kind: Expect): Value =>
        kindAt
          ? builder.compare(Op.Eq, builder.load(Type.I8, kindAt(row)), BigInt(kind), SMALL)
          : small(Number(kind === Expect.Bits));
      if (isTest(op)) {
        const expected = builder.load(stored, expectedAt(row));
        const fail = (): void => builder.return(number);
        const forms = [
          () =>
            builder.if(
              compute(),
              () => expectEqual(builder, expected, builder.constant(stored, 1), number),
              () => builder.if(expected, fail),
            ),
          () => expectEqual(builder, compute(), builder.resize(expected, type, 'zero'), number),
          () =>
            expectEqual(
              builder,
              builder.select(compute(), small(8), small(7)),
              builder.binary(Op.Add, builder.resize(expected, SMALL, 'zero'), 7n),
              number,
            ),
        ];
        for (const write of inEveryForm ? forms : [forms[calls++ % forms.length]]) write();
      } else if (isFloat(type)) {
        const actual = compute();
        builder.store(actualAt, actual, Flag.Volatile);
        builder.if(is(Expect.NotANumber), () =>
          builder.if(builder.compare(Op.FEq, actual, actual, SMALL), () => builder.return(number)),
        );
        builder.if(is(Expect.Bits), () => expectSameBits(builder, type, actualAt, expectedAt(row), number));
      } else {
        builder.if(is(Expect.Bits), () => expectEqual(builder, compute(), builder.load(type, expectedAt(row)), number));
      }
    };
  }
}

/** Compares floats in memory, which tells the two zeros apart. */
function expectSameBits(builder: CaseBuilder, type: Type, actual: Value, expected: Value, number: Value): void {
  const pieces: [Type, bigint][] =
    type === Type.F80
      ? [
          [Type.I64, 0n],
          [Type.I16, 4n],
        ]
      : [[integerType(bitsOf(type)), 0n]];
  for (const [piece, index] of pieces) {
    const [first, second] = [actual, expected].map((start) =>
      builder.load(piece, builder.element(piece, start, index), Flag.Volatile),
    );
    expectEqual(builder, first, second, number);
  }
}
