import type { Operand } from '@callframe/isa-x86';
import { GuestFault } from '../../processor/guest-fault.ts';
import { State } from '../../processor/layout.ts';
import { apply, constant, type Expression, F32, I32, I64, loadRaw, select } from '../../tree/expression.ts';
import { shiftRight } from '../../tree/integers.ts';
import { type Builder, immediateValue, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { FlagSource } from '../flags.ts';
import { combining, mergeLow, vector, zeroVector } from './vectors.ts';

interface Precision {
  readonly size: number;
  readonly scalar: 'f32' | 'f64';
  readonly shape: 'f32x4' | 'f64x2';
}

const single: Precision = { size: 4, scalar: 'f32', shape: 'f32x4' };
const double: Precision = { size: 8, scalar: 'f64', shape: 'f64x2' };

function readScalar(build: Builder, operand: Operand, { size, scalar, shape }: Precision): Expression {
  if (isMemory(operand)) return loadRaw(`${scalar}.load`, 0, build.place(operand, size, false));
  return apply(`${shape}.extract_lane`, vector(operand));
}

function writeScalar(build: Builder, target: Operand, value: Expression, { shape }: Precision): void {
  build.assign(vector(target), apply(`${shape}.replace_lane`, vector(target), value));
}

/** The four forms of an instruction: packed and scalar, single and double. */
function forms(stem: string, make: (precision: Precision, packed: boolean) => Semantics): SemanticsTable {
  return {
    [`${stem}ps`]: make(single, true),
    [`${stem}pd`]: make(double, true),
    [`${stem}ss`]: make(single, false),
    [`${stem}sd`]: make(double, false),
  };
}

function arithmetic(stem: string, name: 'add' | 'sub' | 'mul' | 'div'): SemanticsTable {
  return forms(stem, (precision, packed) => {
    if (packed) return combining((left, right) => apply(`${precision.shape}.${name}`, left, right));
    return (build, target, source) => {
      const [left, right] = [readScalar(build, target, precision), readScalar(build, source, precision)];
      writeScalar(build, target, apply(`${precision.scalar}.${name}`, left, right), precision);
    };
  });
}

type Choice = (shape: Precision['shape'], left: Expression, right: Expression, build: Builder) => Expression;

/** An operation that picks bits rather than computing, so that its scalar form can work on all lanes and keep one. */
function choosing(stem: string, choose: Choice): SemanticsTable {
  return forms(stem, ({ shape, size }, packed) =>
    combining((left, right, build) => {
      const result = choose(shape, left, right, build);
      return packed ? result : mergeLow(left, result, size);
    }),
  );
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

function compareIntoFlags({ size }: Precision): Semantics {
  return (build, ...operands) => {
    const [left, right] = operands.map((operand) =>
      isMemory(operand)
        ? build.read(operand)
        : apply(size === 8 ? 'i64x2.extract_lane' : 'i32x4.extract_lane', vector(operand)),
    );
    build.setFlags(FlagSource.FloatComparison, size, left, right);
  };
}

function fromInteger(precision: Precision): Semantics {
  return (build, target, source) => {
    const value = build.read(source);
    writeScalar(
      build,
      target,
      apply(`${precision.scalar}.convert_${value.type === I64 ? 'i64' : 'i32'}_s`, value),
      precision,
    );
  };
}

/** Whatever does not fit becomes the most negative integer, which saturation gives only at that end. */
function integerOf(build: Builder, float: Expression, size: number, rounded: boolean): Expression {
  const scalar = float.type === F32 ? 'f32' : 'f64';
  const value = build.keep(rounded ? apply(`${scalar}.nearest`, float) : float);
  const fits = apply(`${scalar}.lt`, value, constant(value.type, 2 ** (size * 8 - 1)));
  return select(fits, apply(`${size === 8 ? 'i64' : 'i32'}.trunc_sat_${scalar}_s`, value), 1n << BigInt(size * 8 - 1));
}

function toInteger(precision: Precision, rounded: boolean): Semantics {
  return (build, target, source) =>
    build.write(target, integerOf(build, readScalar(build, source, precision), build.sizeOf(target), rounded));
}

function toIntegers({ shape, size }: Precision, rounded: boolean): Semantics {
  return combining((_, source, build) => {
    let result = zeroVector;
    for (let lane = 0; lane < 16 / size; lane++) {
      const integer = integerOf(build, apply(`${shape}.extract_lane`, source, undefined, lane), 4, rounded);
      result = apply('i32x4.replace_lane', result, integer, lane);
    }
    return result;
  });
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
  ...forms('Sqrt', (precision, packed) => {
    if (packed) return combining((_, source) => apply(`${precision.shape}.sqrt`, source));
    return (build, target, source) =>
      writeScalar(build, target, apply(`${precision.scalar}.sqrt`, readScalar(build, source, precision)), precision);
  }),
  // On a tie or a NaN, x86 gives its second operand and WebAssembly its first.
  ...choosing('Min', (shape, left, right) => apply(`${shape}.pmin`, right, left)),
  ...choosing('Max', (shape, left, right) => apply(`${shape}.pmax`, right, left)),
  ...choosing('Cmp', compare),
  Rcpps: reciprocal(false, true),
  Rcpss: reciprocal(false, false),
  Rsqrtps: reciprocal(true, true),
  Rsqrtss: reciprocal(true, false),
  Comiss: compareIntoFlags(single),
  Comisd: compareIntoFlags(double),
  Ucomiss: compareIntoFlags(single),
  Ucomisd: compareIntoFlags(double),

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
  Cvtss2sd: (build, target, source) =>
    writeScalar(build, target, apply('f64.promote_f32', readScalar(build, source, single)), double),
  Cvtsd2ss: (build, target, source) =>
    writeScalar(build, target, apply('f32.demote_f64', readScalar(build, source, double)), single),
  Cvtps2pd: combining((_, source) => apply('f64x2.promote_low_f32x4', source)),
  Cvtpd2ps: combining((_, source) => apply('f32x4.demote_f64x2_zero', source)),
  Cvtdq2ps: combining((_, source) => apply('f32x4.convert_i32x4_s', source)),
  Cvtdq2pd: combining((_, source) => apply('f64x2.convert_low_i32x4_s', source)),

  Stmxcsr: (build, target) => build.write(target, loadRaw('i32.load', State.Mxcsr)),
  Ldmxcsr: (build, source) => {
    // Translated code rounds only to nearest, so it must not run on past a change of mode.
    build.operation.interpreted = true;
    const value = build.keep(build.read(source));
    build.guard(shiftRight(value, 16), () => new GuestFault('bad-instruction', 'ldmxcsr sets a reserved bit'));
    build.storeRaw('i32.store', State.Mxcsr, value);
  },
};
