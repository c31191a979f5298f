import { apply, constant, type Expression, F32, I32, I64, loadRaw, select } from '@callframe/emulator-core/tree';
import type { Operand } from '@callframe/isa-x86';
import { FlagSource } from '../../processor/flags.ts';
import { type Builder, immediateValue, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { withExceptions } from './exceptions.ts';
import {
  arithmeticRule,
  comparisonRule,
  conversionRule,
  double,
  fromIntegerRule,
  type LaneRule,
  type Precision,
  single,
  squareRootRule,
  toIntegerRule,
} from './lanes.ts';
import { combining, mergeLow, vector, zeroVector } from './vectors.ts';

function readScalar(build: Builder, operand: Operand, { size, scalar, shape }: Precision): Expression {
  if (isMemory(operand)) return loadRaw(`${scalar}.load`, 0, build.place(operand, size, false));
  return apply(`${shape}.extract_lane`, vector(operand));
}

function writeScalar(build: Builder, target: Operand, value: Expression, { shape }: Precision): void {
  build.assign(vector(target), apply(`${shape}.replace_lane`, vector(target), value));
}

/** The four forms of an instruction: packed and scalar, single and double. */
function forms(
  stem: string,
  make: (precision: Precision, packed: boolean) => Semantics,
  ruleFor: (precision: Precision, build: Builder) => LaneRule,
): SemanticsTable {
  const form = (precision: Precision, packed: boolean): Semantics =>
    withExceptions(make(precision, packed), packed ? 'packed' : 'scalar', (build) => ruleFor(precision, build));
  return {
    [`${stem}ps`]: form(single, true),
    [`${stem}pd`]: form(double, true),
    [`${stem}ss`]: form(single, false),
    [`${stem}sd`]: form(double, false),
  };
}

function arithmetic(stem: string, name: 'add' | 'sub' | 'mul' | 'div'): SemanticsTable {
  const make = (precision: Precision, packed: boolean): Semantics => {
    if (packed) return combining((left, right) => apply(`${precision.shape}.${name}`, left, right));
    return (build, target, source) => {
      const [left, right] = [readScalar(build, target, precision), readScalar(build, source, precision)];
      writeScalar(build, target, apply(`${precision.scalar}.${name}`, left, right), precision);
    };
  };
  return forms(stem, make, (precision) => arithmeticRule(precision, name));
}

function squareRoot(precision: Precision, packed: boolean): Semantics {
  if (packed) return combining((_, source) => apply(`${precision.shape}.sqrt`, source));
  return (build, target, source) =>
    writeScalar(build, target, apply(`${precision.scalar}.sqrt`, readScalar(build, source, precision)), precision);
}

type Choice = (shape: Precision['shape'], left: Expression, right: Expression, build: Builder) => Expression;

/** An operation that picks bits rather than computing, so that its scalar form can work on all lanes and keep one. */
function choosing(choose: Choice): (precision: Precision, packed: boolean) => Semantics {
  return ({ shape, size }, packed) =>
    combining((left, right, build) => {
      const result = choose(shape, left, right, build);
      return packed ? result : mergeLow(left, result, size);
    });
}

/** On a tie or a NaN, x86 gives its second operand and WebAssembly its first. */
function extreme(stem: string, name: 'pmin' | 'pmax'): SemanticsTable {
  const pick = (order: number, left: bigint, right: bigint): bigint =>
    (name === 'pmin' ? order < 0 : order > 0) ? left : right;
  const make = choosing((shape, left, right) => apply(`${shape}.${name}`, right, left));
  return forms(stem, make, (precision) => comparisonRule(precision, false, pick));
}

/** Predicates 4 to 7 are the opposites of 0 to 3: equal, less, less or equal, unordered. */
const compare: Choice = (shape, left, right, build) => {
  const predicate = immediateValue(build.instruction.operands[2]);
  const test = (['eq', 'lt', 'le', undefined] as const)[predicate & 3];
  const result = test
    ? apply(`${shape}.${test}`, left, right)
    : apply('v128.or', apply(`${shape}.ne`, left, left), apply(`${shape}.ne`, right, right));
  return predicate & 4 ? apply('v128.not', result) : result;
};

function predicateRule(precision: Precision, build: Builder): LaneRule {
  const predicate = immediateValue(build.instruction.operands[2]);
  const ones = BigInt.asUintN(precision.size * 8, -1n);
  return comparisonRule(precision, [true, false, false, true][predicate & 3], (order) => {
    const holds = [order === 0, order < 0, order <= 0, Number.isNaN(order)][predicate & 3];
    return holds === !(predicate & 4) ? ones : 0n;
  });
}

function compareIntoFlags(precision: Precision, isQuiet: boolean): Semantics {
  const { size } = precision;
  const usual: Semantics = (build, ...operands) => {
    const [left, right] = operands.map((operand) =>
      isMemory(operand)
        ? build.read(operand)
        : apply(size === 8 ? 'i64x2.extract_lane' : 'i32x4.extract_lane', vector(operand)),
    );
    build.setFlags(FlagSource.FloatComparison, size, left, right);
  };
  // Flags are lazy, and a float comparison records its two operands, so the result here is those two side by side.
  return withExceptions(usual, 'flags', () =>
    comparisonRule(precision, isQuiet, (_, left, right) => (left << 64n) | right),
  );
}

function fromInteger(precision: Precision): Semantics {
  const usual: Semantics = (build, target, source) => {
    const value = build.read(source);
    writeScalar(
      build,
      target,
      apply(`${precision.scalar}.convert_${value.type === I64 ? 'i64' : 'i32'}_s`, value),
      precision,
    );
  };
  return withExceptions(usual, 'scalar', (build) =>
    fromIntegerRule(precision, build.sizeOf(build.instruction.operands[1])),
  );
}

/**
 * Converts a float to an integer. x86 gives the most negative integer for any value that does not fit, while
 * WebAssembly's saturation gives it only for those that are too low.
 */
function integerOf(build: Builder, float: Expression, size: number, rounded: boolean): Expression {
  const scalar = float.type === F32 ? 'f32' : 'f64';
  const value = build.keep(rounded ? apply(`${scalar}.nearest`, float) : float);
  const fits = apply(`${scalar}.lt`, value, constant(value.type, 2 ** (size * 8 - 1)));
  return select(fits, apply(`${size === 8 ? 'i64' : 'i32'}.trunc_sat_${scalar}_s`, value), 1n << BigInt(size * 8 - 1));
}

function toInteger(precision: Precision, rounded: boolean): Semantics {
  const usual: Semantics = (build, target, source) =>
    build.write(target, integerOf(build, readScalar(build, source, precision), build.sizeOf(target), rounded));
  return withExceptions(usual, 'scalar', (build) =>
    toIntegerRule(precision, build.sizeOf(build.instruction.operands[0]), rounded),
  );
}

function toIntegers(precision: Precision, rounded: boolean): Semantics {
  const { shape, size } = precision;
  const usual = combining((_, source, build) => {
    let result = zeroVector;
    for (let lane = 0; lane < 16 / size; lane++) {
      const integer = integerOf(build, apply(`${shape}.extract_lane`, source, undefined, lane), 4, rounded);
      result = apply('i32x4.replace_lane', result, integer, lane);
    }
    return result;
  });
  return withExceptions(usual, 'packed', () => toIntegerRule(precision, 4, rounded));
}

function changePrecision(from: Precision, to: Precision, packed: boolean): Semantics {
  const usual: Semantics = packed
    ? combining((_, source) => apply(to === double ? 'f64x2.promote_low_f32x4' : 'f32x4.demote_f64x2_zero', source))
    : (build, target, source) =>
        writeScalar(
          build,
          target,
          apply(to === double ? 'f64.promote_f32' : 'f32.demote_f64', readScalar(build, source, from)),
          to,
        );
  return withExceptions(usual, packed ? 'packed' : 'scalar', () => conversionRule(from, to));
}

/** The hardware's estimates are good to 12 bits and differ by maker; these are exact. A denormal counts as zero. */
function reciprocal(root: boolean, packed: boolean): Semantics {
  return combining((left, source, build) => {
    const splat = (bits: number): Expression => apply('i32x4.splat', constant(I32, bits));
    const isDenormal = apply('i32x4.eq', apply('v128.and', source, splat(0x7f80_0000)), zeroVector);
    const right = build.keep(apply('v128.andnot', source, apply('v128.and', isDenormal, splat(0x7f_ffff))));
    const result = apply(
      'f32x4.div',
      apply('f32x4.splat', constant(F32, 1)),
      root ? apply('f32x4.sqrt', right) : right,
    );
    return packed ? result : mergeLow(left, result, 4);
  });
}

export const vectorFloats: SemanticsTable = {
  ...arithmetic('Add', 'add'),
  ...arithmetic('Sub', 'sub'),
  ...arithmetic('Mul', 'mul'),
  ...arithmetic('Div', 'div'),
  ...forms('Sqrt', squareRoot, squareRootRule),
  ...extreme('Min', 'pmin'),
  ...extreme('Max', 'pmax'),
  ...forms('Cmp', choosing(compare), predicateRule),
  Rcpps: reciprocal(false, true),
  Rcpss: reciprocal(false, false),
  Rsqrtps: reciprocal(true, true),
  Rsqrtss: reciprocal(true, false),
  Comiss: compareIntoFlags(single, false),
  Comisd: compareIntoFlags(double, false),
  Ucomiss: compareIntoFlags(single, true),
  Ucomisd: compareIntoFlags(double, true),

  Cvtsi2ss: fromInteger(single),
  Cvtsi2sd: fromInteger(double),
  Cvtss2si: toInteger(single, true),
  Cvtsd2si: toInteger(double, true),
  Cvttss2si: toInteger(single, false),
  Cvttsd2si: toInteger(double, false),
  Cvtps2dq: toIntegers(single, true),
  Cvtpd2dq: toIntegers(double, true),
  Cvttps2dq: toIntegers(single, false),
  Cvttpd2dq: toIntegers(double, false),
  Cvtss2sd: changePrecision(single, double, false),
  Cvtsd2ss: changePrecision(double, single, false),
  Cvtps2pd: changePrecision(single, double, true),
  Cvtpd2ps: changePrecision(double, single, true),
  Cvtdq2ps: withExceptions(
    combining((_, source) => apply('f32x4.convert_i32x4_s', source)),
    'packed',
    () => fromIntegerRule(single, 4),
  ),
  // Every 32-bit integer is a double, so this raises nothing.
  Cvtdq2pd: combining((_, source) => apply('f64x2.convert_low_i32x4_s', source)),
};
