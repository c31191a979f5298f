// Applies a `FloatRule` to an instruction's operands.
import {
  apply,
  double,
  type Expression,
  eitherCheck,
  F64,
  laneBits,
  type Precision,
  shuffle,
  single,
} from '@callframe/emulator-core/tree';
import { ValueType } from '@callframe/isa-wasm';
import { SseUnit } from '../../processor/sse-unit.ts';
import type { Builder, Semantics, SemanticsTable } from '../builder.ts';
import type { FloatRule } from './float-rules.ts';
import { halvesOf, mergeLow, readVector, sourcesOf, vector, writeVector } from './operands.ts';

/** Where a condition holds, has `compute` replace the outputs, and then sets the flags or traps. */
export function correctInSoftware(
  build: Builder,
  condition: Expression,
  inputs: readonly Expression[],
  outputs: readonly Expression[],
  compute: (inputs: bigint[], sse: SseUnit) => readonly bigint[],
): void {
  build.correctIf(condition, inputs, outputs, (bits, cpu) => {
    const sse = new SseUnit(cpu);
    const results = compute(bits, sse);
    sse.commit();
    return results;
  });
}

/** The results for each half's inputs. A scalar instruction names the vector whose other lanes its result takes. */
export function computeLanes(
  build: Builder,
  rule: FloatRule,
  halves: readonly (readonly Expression[])[],
  rest?: Expression,
): Expression[] {
  const { inputSize, outputSize } = rule;
  const count = rest ? 1 : 16 / Math.max(inputSize, outputSize);
  const keep = (value: Expression): Expression => build.keep(value);
  const inputs = halves.map((half) => half.map(keep));
  const results = inputs.map((half) => {
    const value = rule.quick(half, count, keep);
    if (!rest) return keep(value);
    if (value.type === ValueType.V128) return keep(mergeLow(rest, value, outputSize));
    return keep(apply(value.type === F64 ? 'f64x2.replace_lane' : 'f32x4.replace_lane', rest, value));
  });
  const checks = inputs.map((half, index) => rule.check(half, results[index], count));
  const arity = inputs[0].length;
  correctInSoftware(build, eitherCheck(checks), [...inputs.flat(), ...results], results, (bits, sse) =>
    results.map((_, half) => {
      const operands = bits.slice(half * arity, (half + 1) * arity);
      let result = bits[results.length * arity + half];
      for (let lane = 0; lane < count; lane++) {
        const exact = rule.exact(
          operands.map((operand) => laneBits(operand, inputSize, lane)),
          sse,
          lane,
        );
        result ^=
          (laneBits(result, outputSize, lane) ^ laneBits(exact, outputSize, 0)) << BigInt(lane * outputSize * 8);
        sse.endLane();
      }
      return result;
    }),
  );
  return results;
}

/** `arrange` makes the rule's inputs from the two sources. */
export function packed(
  ruleFor: (build: Builder) => FloatRule,
  arrange: (left: Expression, right: Expression) => Expression[] = (left, right) => [left, right],
): Semantics {
  return (build, target) => {
    const [left, right] = sourcesOf(build);
    const inputs = halvesOf(build).map((half) =>
      arrange(readVector(build, left, half), readVector(build, right, half)),
    );
    writeVector(build, target, computeLanes(build, ruleFor(build), inputs));
  };
}

export function scalar(ruleFor: (build: Builder) => FloatRule, isUnary = false): Semantics {
  return (build, target) => {
    const [left, right] = sourcesOf(build);
    const inputs = (isUnary ? [right] : [left, right]).map((source) => readVector(build, source));
    writeVector(build, target, computeLanes(build, ruleFor(build), [inputs], vector(left)));
  };
}

/** A packed instruction with one source. Where lanes change their size, two halves come from one or go into one. */
export function packedUnary(ruleFor: (build: Builder) => FloatRule): Semantics {
  return (build, target, source) => {
    const rule = ruleFor(build);
    const inputs = halvesOf(build).map((half) => {
      if (rule.inputSize >= rule.outputSize) return [readVector(build, source, half)];
      const whole = readVector(build, source);
      return [half ? shuffle(whole, whole, 8, [1, 1]) : whole];
    });
    const results = computeLanes(build, rule, inputs);
    const isJoined = rule.inputSize > rule.outputSize && results.length === 2;
    writeVector(build, target, isJoined ? [shuffle(results[0], results[1], 8, [0, 2])] : results);
  };
}

/** The four forms of an instruction: packed and scalar, single and double. */
export function forms(
  stem: string,
  ruleFor: (precision: Precision, build: Builder) => FloatRule,
  isUnary = false,
): SemanticsTable {
  const both = (precision: Precision, letter: string): SemanticsTable => {
    const rule = (build: Builder): FloatRule => ruleFor(precision, build);
    return {
      [`${stem}p${letter}`]: isUnary ? packedUnary(rule) : packed(rule),
      [`${stem}s${letter}`]: scalar(rule, isUnary),
    };
  };
  return { ...both(single, 's'), ...both(double, 'd') };
}
