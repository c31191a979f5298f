import {
  type Arithmetic,
  apply,
  arithmeticRule,
  checkComparison,
  choose,
  compareLanes,
  constant,
  double,
  doublesToSingles,
  equal,
  extractLane,
  FloatLanes,
  Hazard,
  laneBits,
  lowestFloat,
  notEqual,
  or,
  type Precision,
  select,
  shuffle,
  single,
  singlesToDoubles,
  squareRootRule,
  untolerated,
  vectorAnd,
  vectorAndNot,
  vectorConstant,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { Memory } from '@callframe/isa-x86';
import { FlagSource } from '../../processor/flags.ts';
import type { X86Processor } from '../../processor/processor.ts';
import { X86State } from '../../processor/registers.ts';
import { protectionFault, type Semantics, type SemanticsTable } from '../builder.ts';
import { correctInSoftware, forms, packedUnary, scalar } from './float-forms.ts';
import { convertInteger, extremeRule, integersToSingles, predicateRule, toIntegerRule } from './float-rules.ts';
import { combining, halvesOf, immediateOf, mergeLow, readVector, sourcesOf, vector, writeVector } from './operands.ts';

function arithmetic(stem: string, name: Arithmetic): SemanticsTable {
  return forms(stem, (precision) => arithmeticRule(precision, name));
}

/** The flags are lazy, so this records the operands. Software may have to replace subnormal ones with zeros. */
function compareIntoFlags(precision: Precision, isQuiet: boolean): Semantics {
  const { size } = precision;
  return (build, ...operands) => {
    const inputs = operands.map((operand) => build.keep(readVector(build, operand)));
    const check = checkComparison(FloatLanes.of(precision, 1), isQuiet, inputs);
    correctInSoftware(build, check, inputs, inputs, (vectors, sse) => {
      const lanes = vectors.map((bits) => laneBits(bits, size, 0));
      return compareLanes(precision, isQuiet, lanes, sse).bits;
    });
    const [left, right] = inputs.map((input) => extractLane(input, size, 0));
    build.setFlags(FlagSource.FloatComparison, size, left, right);
  };
}

function fromInteger(precision: Precision): Semantics {
  return (build, target) => {
    const [rest, source] = sourcesOf(build);
    const size = build.sizeOf(source);
    const type = size === 8 ? 'i64' : 'i32';
    const integer = build.keep(build.read(source));
    const float = build.keep(apply(`${precision.scalar}.convert_${type}_s`, integer));
    const result = build.keep(apply(`${precision.shape}.replace_lane`, vector(rest), float));
    if (size >= precision.size) {
      // Converting back finds an integer that was rounded, but for the largest, which saturates.
      const differs = notEqual(apply(`${type}.trunc_sat_${precision.scalar}_s`, float), integer);
      const isRounded = or(differs, equal(integer, (1n << BigInt(size * 8 - 1)) - 1n));
      const check = choose(untolerated(Hazard.Inexact | Hazard.Rounding), isRounded, 0);
      correctInSoftware(build, check, [integer, result], [result], ([bits, whole], sse) => [
        whole - laneBits(whole, precision.size, 0) + convertInteger(precision, size, bits, sse),
      ]);
    }
    writeVector(build, target, [result]);
  };
}

/** x86 gives the most negative integer for any value that does not fit, and WebAssembly only for one too low. */
function toInteger(precision: Precision, rounds: boolean): Semantics {
  const { scalar: type } = precision;
  return (build, target, source) => {
    const size = build.sizeOf(target);
    const rule = toIntegerRule(precision, size, rounds);
    const input = build.keep(readVector(build, source));
    const float = lowestFloat(precision, input);
    const value = build.keep(rounds ? apply(`${type}.nearest`, float) : float);
    const fits = apply(`${type}.lt`, value, constant(value.type, 2 ** (size * 8 - 1)));
    const saturated = apply(`${size === 8 ? 'i64' : 'i32'}.trunc_sat_${type}_s`, value);
    const result = build.keep(select(fits, saturated, 1n << BigInt(size * 8 - 1)));
    const check = rule.check([input], result, 1);
    correctInSoftware(build, check, [input], [result], ([bits], sse) => [
      rule.exact([laneBits(bits, precision.size, 0)], sse, 0),
    ]);
    build.write(target, result);
  };
}

/** The hardware's estimates are good to 12 bits and differ by maker; these are exact. A denormal counts as zero. */
function reciprocal(root: boolean, isPacked: boolean): Semantics {
  const lanes = FloatLanes.of(single);
  return combining((left, source, build) => {
    const isDenormal = apply('i32x4.eq', vectorAnd(source, lanes.infinity), zeroVector);
    const right = build.keep(vectorAndNot(source, vectorAnd(isDenormal, vectorConstant(4, 0x7f_ffff))));
    const result = lanes.apply('div', lanes.powerOfTwo(0), root ? lanes.apply('sqrt', right) : right);
    return isPacked ? result : mergeLow(left, result, 4);
  });
}

export function loadMxcsr(cpu: X86Processor, address: number): void {
  const value = cpu.state.getUint32(cpu.memory.require(address, 4, false), true);
  if (value >>> 16) throw protectionFault('a reserved bit of mxcsr is set');
  cpu.mxcsr = value;
}

export const vectorFloats: SemanticsTable = {
  ...arithmetic('Add', 'add'),
  ...arithmetic('Sub', 'sub'),
  ...arithmetic('Mul', 'mul'),
  ...arithmetic('Div', 'div'),
  ...forms('Sqrt', squareRootRule, true),
  ...forms('Min', (precision) => extremeRule(precision, 'pmin')),
  ...forms('Max', (precision) => extremeRule(precision, 'pmax')),
  ...forms('Cmp', (precision, build) => predicateRule(precision, immediateOf(build) & (build.isAvx ? 31 : 7))),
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
  Cvtps2dq: packedUnary(() => toIntegerRule(single, 4, true)),
  Cvtpd2dq: packedUnary(() => toIntegerRule(double, 4, true)),
  Cvttps2dq: packedUnary(() => toIntegerRule(single, 4, false)),
  Cvttpd2dq: packedUnary(() => toIntegerRule(double, 4, false)),
  Cvtss2sd: scalar(() => singlesToDoubles, true),
  Cvtsd2ss: scalar(() => doublesToSingles, true),
  Cvtps2pd: packedUnary(() => singlesToDoubles),
  Cvtpd2ps: packedUnary(() => doublesToSingles),
  Cvtdq2ps: packedUnary(() => integersToSingles),
  // Every 32-bit integer is a double, so this raises nothing.
  Cvtdq2pd: (build, target, source) => {
    const whole = build.keep(readVector(build, source));
    const parts = halvesOf(build).map((half) => (half ? shuffle(whole, whole, 8, [1, 1]) : whole));
    writeVector(
      build,
      target,
      parts.map((part) => apply('f64x2.convert_low_i32x4_s', part)),
    );
  },

  Stmxcsr: (build, target) => build.write(target, build.loadAt(X86State.Mxcsr, 4)),
  Ldmxcsr: (build, source) => {
    const address = build.address(source as Memory);
    build.helper((cpu) => loadMxcsr(cpu, cpu.addressIn(address)));
  },
};
