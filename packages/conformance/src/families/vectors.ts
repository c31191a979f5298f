// One case for each operation on each type of vector. The lanes are pairs of edge values, and the expected results come
// from `foldVector`, which is the IR's definition.
import {
  bitsOf,
  bitsOfLanes,
  type Detail,
  Flag,
  floatToNumber,
  fold,
  foldVector,
  hasTrait,
  instructionOps,
  integerType,
  isComparison,
  isFloat,
  isLanewise,
  isPure,
  isVector,
  laneConversionOf,
  laneCountOf,
  laneTypeOf,
  type Module,
  maskTypeOf,
  Op,
  opInfo,
  Trait,
  Type,
  typeName,
  VECTOR_TYPES,
  vectorType,
} from '@callframe/ir';
import type { Case } from '../case.ts';
import { CaseBuilder, expectEqual, SMALL } from './case-builder.ts';
import { conversionValues, edgeValues, shiftCounts } from './edge-values.ts';

/** How many times each form is tried, with other operands each time. */
const ROWS = 8;

/** One way to write an operation. `last` replaces its last operand by a constant. */
interface Form {
  readonly type: Type;
  readonly operands: readonly Type[];
  readonly detail?: Detail;
  readonly last?: bigint;
}

export function vectorCases(): Case[] {
  const ops = instructionOps().filter(
    (op) => isLanewise(op) || (hasTrait(op, Trait.Vector) && isPure(op)) || op === Op.Bitcast,
  );
  return ops.flatMap((op) =>
    VECTOR_TYPES.flatMap((from) => {
      const forms = formsOf(op, from);
      return forms.length > 0 ? [new VectorCase(op, from, forms)] : [];
    }),
  );
}

/** The forms of an operation that takes this vector first, or for `splat` and `select` gives it. */
function formsOf(op: Op, from: Type): Form[] {
  const [lane, count] = [laneTypeOf(from), laneCountOf(from)];
  const withLanes = (other: Type): Type => vectorType(other, bitsOf(from));
  const giving = (types: Type[], operands: Type[]): Form[] =>
    types.filter((type) => type !== Type.Void).map((type) => ({ type, operands }));
  const someLanes = [...new Set([0, 1, count / 2, count - 1])];
  if (hasTrait(op, Trait.Widening)) {
    const toFloat = bitsOf(lane) === 32 && hasTrait(op, Trait.Signed) ? [Type.F64] : [];
    return giving([...(isFloat(lane) ? [] : [integerType(2 * bitsOf(lane))]), ...toFloat].map(withLanes), [from]);
  }
  switch (op) {
    case Op.Splat:
      return giving([from], [lane]);
    case Op.ExtractLane:
      return someLanes.map((detail) => ({ type: lane, operands: [from], detail }));
    case Op.InsertLane:
      return someLanes.map((detail) => ({ type: from, operands: [from, lane], detail }));
    case Op.Shuffle:
      return shufflesOf(count).map((detail) => ({ type: from, operands: [from, from], detail }));
    case Op.Select:
      return [maskTypeOf(from), SMALL].map((condition) => ({ type: from, operands: [condition, from, from] }));
    case Op.Bitcast:
      return giving([Type.I8, Type.I64].filter((other) => other !== lane).map(withLanes), [from]);
    case Op.Narrow: {
      const lanes = lane === Type.F64 ? [Type.F32, Type.I32] : isFloat(lane) ? [] : [integerType(bitsOf(lane) / 2)];
      return giving(lanes.map(withLanes), [from, from]);
    }
    case Op.DotPairs:
      return giving(lane === Type.I16 ? [withLanes(Type.I32)] : [], [from, from]);
    case Op.SumDiffs:
      return giving(lane === Type.I8 ? [withLanes(Type.I64)] : [], [from, from]);
    default:
      return lanewiseFormsOf(op, from);
  }
}

function lanewiseFormsOf(op: Op, from: Type): Form[] {
  const { operands: rules = [], result } = opInfo(op);
  const lane = laneTypeOf(from);
  if ((rules[0] === 'result' ? result === 'float' : rules[0] === 'float') !== isFloat(lane)) return [];
  const operands = rules.map(() => from);
  if (hasTrait(op, Trait.Conversion)) {
    const type = VECTOR_TYPES.find((other) => other !== from && maskTypeOf(other) === maskTypeOf(from));
    return type ? [{ type, operands }] : [];
  }
  const plain = { type: isComparison(op) ? maskTypeOf(from) : from, operands };
  if (!hasTrait(op, Trait.Shift | Trait.Rotation)) return [plain];
  const byScalar = { type: from, operands: [from, SMALL] };
  return [plain, byScalar, ...[1, 8, bitsOf(lane) - 1].map((count) => ({ ...byScalar, last: BigInt(count) }))];
}

/** The shuffles that backends treat specially, and one that follows no rule. */
function shufflesOf(count: number): number[][] {
  const rules: ((index: number) => number)[] = [
    (index) => count - 1 - index,
    () => 1,
    (index) => (index >> 1) + (index & 1) * count,
    (index) => (index >> 1) + (index & 1) * count + count / 2,
    (index) => 2 * index,
    (index) => 2 * index + 1,
    (index) => index + 1,
    (index) => (index + count / 2) % count,
    (index) => index + (index & 1) * count,
    (index) => (index * index * 7 + index * 5 + 3) % (2 * count),
  ];
  return rules.map((rule) => Array.from({ length: count }, (_, index) => rule(index)));
}

class VectorCase implements Case {
  readonly feature: string;
  readonly name: string;

  constructor(
    private readonly op: Op,
    from: Type,
    private readonly forms: readonly Form[],
  ) {
    this.feature = bitsOf(from) > 128 ? 'wide-vectors' : 'vectors';
    this.name = `${opInfo(op).name}-${typeName(from)}`;
  }

  describe(check: number): string {
    const form = this.forms[Math.floor((check - 1) / ROWS)];
    if (!form) return `exited with ${check}`;
    const operands = this.row(form, (check - 1) % ROWS);
    const show = (type: Type, bits: bigint): string =>
      `${typeName(type)} 0x${BigInt.asUintN(bitsOf(type), bits).toString(16)}`;
    const given = [...operands.map((bits, index) => show(form.operands[index], bits)), ...[form.detail ?? []].flat()];
    return `${opInfo(this.op).name} of ${given.join(', ')} should be ${show(form.type, this.result(form, operands))}`;
  }

  modules(): Module[] {
    const builder = new CaseBuilder();
    for (const [index, form] of this.forms.entries()) {
      const rows = Array.from({ length: ROWS }, (_, row) => this.row(form, row));
      const columns = form.operands.map((type, at) =>
        builder.table(
          type,
          rows.map((row) => row[at]),
        ),
      );
      const expectedAt = builder.table(
        form.type,
        rows.map((row) => this.result(form, row)),
      );
      const actualAt = builder.data(form.type, []);
      const piece = bitsOf(form.type) < bitsOf(SMALL) ? form.type : SMALL;
      builder.repeat(ROWS, (row) => {
        const operands = columns.map((at, column) => builder.load(form.operands[column], at(row)));
        if (form.last !== undefined) operands[1] = builder.constant(SMALL, form.last);
        builder.store(actualAt, builder.emit(this.op, form.type, operands, form.detail));
        builder.repeat(bitsOf(form.type) / bitsOf(piece), (at) => {
          const [actual, expected] = [actualAt, expectedAt(row)].map((start) =>
            builder.load(piece, builder.element(piece, start, at), Flag.Volatile),
          );
          expectEqual(builder, actual, expected, builder.binary(Op.Add, row, BigInt(index * ROWS + 1)));
        });
      });
    }
    return builder.done();
  }

  private result({ type, operands: types, detail }: Form, operands: readonly bigint[]): bigint {
    return foldVector(this.op, type, types, operands, detail) as bigint;
  }

  /** The operands' bits. Each lane takes the next pair of values, in an order that soon meets every kind. */
  private row(form: Form, row: number): bigint[] {
    const pairs = this.pairs(form);
    return form.operands.map((type, column) => {
      if (this.op === Op.Select && column === 0) {
        const lanes = Array.from(
          { length: laneCountOf(type) },
          (_, lane) => -BigInt(((row * 13 + 5) >> (lane % 5)) & 1),
        );
        return isVector(type) ? bitsOfLanes(type, lanes) : BigInt(row % 3);
      }
      if (column === 1 && form.last !== undefined) return form.last;
      const count = laneCountOf(type);
      const lanes = Array.from(
        { length: count },
        (_, lane) => pairs[((row * count + lane) * 101) % pairs.length][column % 2],
      );
      return isVector(type) ? bitsOfLanes(type, lanes) : lanes[0];
    });
  }

  /** The pairs of lanes for which every target gives the same bits, which rules out a NaN. */
  private pairs({ type, operands }: Form): bigint[][] {
    const { op } = this;
    const [to, from] = [laneTypeOf(type), laneTypeOf(op === Op.Select ? type : operands[0])];
    const scalar = op === Op.Narrow || hasTrait(op, Trait.Widening) ? laneConversionOf(op, to, from) : op;
    const isNumber = (lane: Type, bits: bigint): boolean => !isFloat(lane) || !Number.isNaN(floatToNumber(lane, bits));
    const isExact = (left: bigint, right: bigint): boolean => {
      if (!opInfo(scalar).fold || scalar === Op.Bitcast) return isNumber(from, left);
      const result = fold(scalar, to, from, left, right);
      return result !== undefined && isNumber(to, result);
    };
    const isConversion = hasTrait(scalar, Trait.Conversion);
    const lefts = isConversion ? conversionValues(from) : edgeValues(from);
    const rights = hasTrait(op, Trait.Shift | Trait.Rotation) ? shiftCounts(from) : lefts;
    const isBinary = !isConversion && opInfo(scalar).fold !== undefined;
    return lefts
      .flatMap((left) => rights.map((right) => [left, right]))
      .filter(([left, right]) => isExact(left, right) && (isBinary || isExact(right, left)));
  }
}
