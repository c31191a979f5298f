import { bitsOf, Type } from '@callframe/ir';
import type { Register } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import type { FunctionTable } from '../program.ts';
import type { FrameView } from '../stack/model.ts';
import { formatValue } from '../values/scalars.ts';
import type { Phase } from './model.ts';
import type { Executed } from './recorder.ts';

/** A phase before it has been put in words. */
export type Draft = Omit<Phase, 'name' | 'sentence'>;

/** Runs from one step to another, during which the instructions `ran` were among those that ran, and looks at the stack. */
export function runPhase(
  timeline: Timeline,
  functions: FunctionTable,
  start: number,
  end: number,
  ran: readonly Executed[],
  look: () => FrameView[],
): Draft {
  const { machine } = timeline;
  if (machine.steps !== start) timeline.seek(start);
  const before = new Map(machine.registers().map((register) => [register.name, register]));
  if (end > start) timeline.seek(end);
  // What a processor's unlisted instructions have left in scratch registers would drown the rest.
  const isPartial = machine.calls?.kind === 'processor' && end - start > ran.length;
  const written = new Set(ran.flatMap(({ instruction }) => instruction.writes));
  const registers = machine.registers().flatMap((after) => {
    const earlier = before.get(after.name);
    const isListed =
      earlier && !after.isIncidental && after.value !== earlier.value && (!isPartial || written.has(after.name));
    return isListed ? [{ name: after.name, before: formatRegister(earlier), after: formatRegister(after) }] : [];
  });
  const instructions = ran.map(({ address, instruction, symbol, offset, position }) => ({
    address,
    text: instruction.text,
    function: functions.nameOf({ function: symbol, address, offset }),
    line: position?.line,
  }));
  return { step: end, skipped: Math.max(end - start - ran.length, 0), instructions, registers, stack: look() };
}

/**
 * A vector register may hold anything. If only its low end is in use, its bits are given, and the float that they would
 * be if that is a likely one. Otherwise it is given as lanes of 32 bits, the lowest first.
 */
function formatRegister({ value, bits }: Register): string {
  if (bits === bitsOf(Type.F80)) return formatValue(value, Type.F80, bits / 8, 8);
  if (bits <= 64 || value === 0n) return formatValue(value, undefined, Math.min(bits, 64) / 8, 8);
  if (value >> 64n !== 0n) {
    const lanes = Array.from({ length: value >> 128n === 0n ? 4 : bits / 32 }, (_, lane) => value >> BigInt(32 * lane));
    return `[${lanes.map((lane) => formatValue(lane, undefined, 4, 8)).join(', ')}] (as i32)`;
  }
  const type = value >> 32n === 0n ? Type.F32 : Type.F64;
  const float = formatValue(value, type, bitsOf(type) / 8, 8);
  return `0x${value.toString(16)}${/e|NaN/.test(float) ? '' : ` (as f${bitsOf(type)}, ${float})`}`;
}
