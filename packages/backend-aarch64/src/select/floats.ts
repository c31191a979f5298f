import { Op, type Value } from '@callframe/ir';
import type { Selector } from './selector.ts';

/** The operations that are one instruction with the same operands. Vectors of floats have the same mnemonics. */
export const FLOAT_MNEMONICS: ReadonlyMap<Op, string> = new Map([
  [Op.FAdd, 'fadd'],
  [Op.FSub, 'fsub'],
  [Op.FMul, 'fmul'],
  [Op.FDiv, 'fdiv'],
  [Op.FNeg, 'fneg'],
  [Op.FAbs, 'fabs'],
  [Op.FSqrt, 'fsqrt'],
  [Op.FExt, 'fcvt'],
  [Op.FTrunc, 'fcvt'],
  [Op.SToF, 'scvtf'],
  [Op.UToF, 'ucvtf'],
  [Op.FToS, 'fcvtzs'],
  [Op.FToU, 'fcvtzu'],
  [Op.Bitcast, 'fmov'],
]);

/** A product and a sum are never fused, so that results are the same on every target. */
export function selectFloatOperation(s: Selector, value: Value): void {
  const sources = s.fn.operands(value).map((operand) => s.read(operand));
  s.emit(FLOAT_MNEMONICS.get(s.fn.op(value)) ?? '', s.write(value), ...sources);
}
