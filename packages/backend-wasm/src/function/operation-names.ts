// WebAssembly's names for operations, without the prefix that names a type.
import { Op } from '@callframe/ir';

// biome-ignore format: a table
export const DIRECT: Partial<Record<Op, string>> = {
  [Op.Add]: 'add', [Op.Sub]: 'sub', [Op.Mul]: 'mul', [Op.Offset]: 'add',
  [Op.SDiv]: 'div_s', [Op.UDiv]: 'div_u', [Op.SRem]: 'rem_s', [Op.URem]: 'rem_u',
  [Op.And]: 'and', [Op.Or]: 'or', [Op.Xor]: 'xor', [Op.Clz]: 'clz', [Op.Ctz]: 'ctz', [Op.Popcount]: 'popcnt',
  [Op.Shl]: 'shl', [Op.LShr]: 'shr_u', [Op.AShr]: 'shr_s', [Op.Rotl]: 'rotl', [Op.Rotr]: 'rotr',
  [Op.FAdd]: 'add', [Op.FSub]: 'sub', [Op.FMul]: 'mul', [Op.FDiv]: 'div',
  [Op.FNeg]: 'neg', [Op.FAbs]: 'abs', [Op.FSqrt]: 'sqrt',
  [Op.Eq]: 'eq', [Op.Ne]: 'ne', [Op.SLt]: 'lt_s', [Op.SGe]: 'ge_s', [Op.SGt]: 'gt_s', [Op.SLe]: 'le_s',
  [Op.ULt]: 'lt_u', [Op.UGe]: 'ge_u', [Op.UGt]: 'gt_u', [Op.ULe]: 'le_u',
  [Op.FEq]: 'eq', [Op.FNe]: 'ne', [Op.FLt]: 'lt', [Op.FLe]: 'le', [Op.FGt]: 'gt', [Op.FGe]: 'ge',
};

/** `$` stands for the operand's type. */
// biome-ignore format: a table
export const CONVERSIONS: Partial<Record<Op, string>> = {
  [Op.FExt]: 'promote_$', [Op.FTrunc]: 'demote_$', [Op.Bitcast]: 'reinterpret_$',
  [Op.SToF]: 'convert_$_s', [Op.UToF]: 'convert_$_u', [Op.FToS]: 'trunc_sat_$_s', [Op.FToU]: 'trunc_sat_$_u',
};
