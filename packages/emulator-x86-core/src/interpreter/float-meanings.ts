import * as real from '../float/arithmetic.ts';
import {
  decodeReal,
  doubleFormat,
  type Environment,
  encodeReal,
  type Format,
  fromInteger,
  type Real,
  Rounding,
  singleFormat,
} from '../float/real.ts';
import type { Processor } from '../processor/processor.ts';
import { load } from './integer-meanings.ts';
import type { Meanings } from './meanings.ts';

// Unlike WebAssembly's own, these round as `mxcsr` says. Under any rounding but to nearest, only they run.

const scratch = new DataView(new ArrayBuffer(8));

function singleOf(bits: number): number {
  scratch.setInt32(0, bits);
  return scratch.getFloat32(0);
}

function doubleOf(bits: bigint): number {
  scratch.setBigInt64(0, bits);
  return scratch.getFloat64(0);
}

function toReal(value: number): Real {
  scratch.setFloat64(0, value);
  return decodeReal(scratch.getBigUint64(0), doubleFormat);
}

function environmentOf({ rounding }: Processor): Environment {
  return { rounding, raise: (): void => {} };
}

function toNumber(value: Real, format: Format, cpu: Processor): number {
  const bits = encodeReal(value, format, environmentOf(cpu));
  return format === singleFormat ? singleOf(Number(bits)) : doubleOf(bits);
}

function saturate(value: number, width: number): bigint {
  if (Number.isNaN(value)) return 0n;
  const limit = 1n << BigInt(width - 1);
  return value >= limit ? limit - 1n : value <= -limit ? -limit : BigInt(Math.trunc(value));
}

export type FloatOperation = (left: number, right: number, immediate: unknown, cpu: Processor) => number;

function meaningsFor(type: 'f32' | 'f64', format: Format, narrow: (value: number) => number): Meanings {
  const arithmetic =
    (native: (left: number, right: number) => number, soft: real.RealOperation): FloatOperation =>
    (left, right, _, cpu) => {
      // Of two NaNs the first wins, though the host may swap the operands of a sum or product.
      const result = narrow(native(left, Number.isNaN(left) ? 0 : right));
      if (cpu.rounding === Rounding.Nearest || Number.isNaN(result)) return result;
      return toNumber(soft(toReal(left), toReal(right), environmentOf(cpu)), format, cpu);
    };
  const convert = (value: number | bigint, _: unknown, __: unknown, cpu: Processor): number =>
    toNumber(fromInteger(BigInt(value)), format, cpu);
  const nearest: FloatOperation = (value, _, __, cpu) =>
    toNumber(real.roundToIntegral(toReal(value), environmentOf(cpu)), format, cpu);
  return {
    [`${type}.add`]: arithmetic((left, right) => left + right, real.add),
    [`${type}.sub`]: arithmetic((left, right) => left - right, real.subtract),
    [`${type}.mul`]: arithmetic((left, right) => left * right, real.multiply),
    [`${type}.div`]: arithmetic((left, right) => left / right, real.divide),
    [`${type}.sqrt`]: ((value, _, __, cpu) =>
      toNumber(real.squareRoot(toReal(value), environmentOf(cpu)), format, cpu)) satisfies FloatOperation,
    [`${type}.nearest`]: nearest,
    [`${type}.convert_i32_s`]: convert,
    [`${type}.convert_i64_s`]: convert,
    [`i32.trunc_sat_${type}_s`]: (value: number): number => Number(saturate(value, 32)),
    [`i64.trunc_sat_${type}_s`]: (value: number): bigint => saturate(value, 64),
    [`${type}.eq`]: (left: number, right: number): number => +(left === right),
    [`${type}.ne`]: (left: number, right: number): number => +(left !== right),
    [`${type}.lt`]: (left: number, right: number): number => +(left < right),
    [`${type}.le`]: (left: number, right: number): number => +(left <= right),
    [`${type}.gt`]: (left: number, right: number): number => +(left > right),
    [`${type}.ge`]: (left: number, right: number): number => +(left >= right),
  };
}

export const floatMeanings: Meanings = {
  ...meaningsFor('f32', singleFormat, Math.fround),
  ...meaningsFor('f64', doubleFormat, (value) => value),
  'f32.load': load((view, at) => view.getFloat32(at, true)),
  'f64.load': load((view, at) => view.getFloat64(at, true)),
  'f32.reinterpret_i32': singleOf,
  'f64.reinterpret_i64': doubleOf,
  'f64.promote_f32': (value: number) => value,
  'f32.demote_f64': (value: number, _, __, cpu) =>
    cpu.rounding === Rounding.Nearest || Number.isNaN(value)
      ? Math.fround(value)
      : toNumber(toReal(value), singleFormat, cpu),
};
