// With SSE4.1, the C library's functions that round a float to a whole number are one instruction each.
import { calleeName } from '@callframe/codegen';
import { callMatches, type Op, signatureOf, Type, type Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import type { Selector } from './selector.ts';

/** The controls of `roundsd`. Bits 0 and 1 are a direction, 4 takes the current one instead, and 8 hides "inexact". */
const CONTROLS: ReadonlyMap<string, number> = new Map([
  ['floor', 9],
  ['ceil', 10],
  ['trunc', 11],
  ['rint', 4],
  ['nearbyint', 12],
]);

/** Translates a call of `floor` or its kin, and says whether it was one. */
export function selectRounding(s: Selector, call: Value): boolean {
  const { fn, unit } = s;
  const name = unit.optimizes && s.has('sse4.1') ? calleeName(fn, call) : undefined;
  if (name === undefined) return false;
  const type = name.endsWith('f') ? Type.F32 : Type.F64;
  const control = CONTROLS.get(name.replace(/f$/, ''));
  const symbol = unit.module.symbols.get(name);
  const isStandard = symbol?.kind === 'import' && !symbol.noBuiltin;
  if (control === undefined || !isStandard || !callMatches(fn.detail<Op.Call>(call), signatureOf([type], type)))
    return false;
  const from = s.register(fn.operand(call, 1));
  s.vectorOperation(
    type === Type.F32 ? Mnemonic.Roundss : Mnemonic.Roundsd,
    s.result(call),
    from,
    from,
    s.size(call),
    s.size(call),
    false,
  );
  s.reads(immediate(control), 1);
  return true;
}
