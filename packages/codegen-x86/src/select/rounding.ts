// With SSE4.1, the C library's functions that round a float to a whole number are one instruction each.
import { calleeName } from '@callframe/codegen';
import { callMatches, Flag, type Op, signatureOf, Type, type Value } from '@callframe/ir';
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

/** The control that does the work of a call, if it is one of `floor` or its kin. */
export function roundingOf(s: Selector, call: Value): number | undefined {
  const { fn, unit } = s;
  const name = unit.optimizes && s.has('sse4.1') ? calleeName(fn, call) : undefined;
  if (name === undefined || fn.flags(call) & Flag.MustTail) return undefined;
  const type = name.endsWith('f') ? Type.F32 : Type.F64;
  const symbol = unit.module.symbols.get(name);
  const isStandard = symbol?.kind === 'import' && !symbol.noBuiltin;
  const fits = isStandard && callMatches(fn.detail<Op.Call>(call), signatureOf([type], type));
  return fits ? CONTROLS.get(name.replace(/f$/, '')) : undefined;
}

export function selectRounding(s: Selector, call: Value, control: number): void {
  const [from, size] = [s.register(s.fn.operand(call, 1)), s.size(call)];
  s.vectorOperation(size === 4 ? Mnemonic.Roundss : Mnemonic.Roundsd, s.result(call), from, from, size, size, false);
  s.reads(immediate(control), 1);
}
