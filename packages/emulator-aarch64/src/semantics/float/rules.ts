// Applies the core's `FloatRule`s to AArch64's operands.

import {
  apply,
  constant,
  double,
  type Expression,
  F64,
  type FloatRule,
  I32,
  type Precision,
  single,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { Lane, Register } from '@callframe/isa-aarch64';
import type { FloatUnit } from '../../processor/float-unit.ts';
import { type Builder, laneSizeOf } from '../builder.ts';
import { correctLanes } from '../vector/software.ts';

export type Rule = FloatRule<FloatUnit>;

export function precisionOf(operand: Register | Lane): Precision {
  return laneSizeOf(operand) === 8 ? double : single;
}

/** A rule for an instruction that is rare enough to be left to software. */
export function softwareRule(inputSize: number, outputSize: number, exact: Rule['exact']): Rule {
  return { inputSize, outputSize, exact, quick: () => zeroVector, check: () => constant(I32, 1) };
}

/** A rule's result for the lowest `count` lanes of some vectors. */
export function compute(build: Builder, rule: Rule, operands: readonly Expression[], count: number): Expression {
  const keep = (value: Expression): Expression => build.keep(value);
  const inputs = operands.map(keep);
  const value = rule.quick(inputs, count, keep);
  const quick = keep(
    value.type === zeroVector.type
      ? value
      : apply(value.type === F64 ? 'f64x2.replace_lane' : 'f32x4.replace_lane', zeroVector, value),
  );
  const { inputSize, outputSize, exact } = rule;
  const isWrong = rule.check(inputs, quick, count);
  return correctLanes(build, {
    inputs,
    inputSizes: inputs.map(() => inputSize),
    outputSize,
    count,
    quick,
    isWrong,
    exact,
  });
}
