import {
  type Code,
  describeSlotType,
  formatInstruction,
  type SlotType,
  type StackMapFrame,
  slotTypesOf,
} from '@callframe/isa-jvm';
import type { Cell, Instruction } from '@callframe/machine';
import { bitsOfReal } from './arithmetic/reals.ts';
import type { Method } from './classes/method.ts';
import { Instance, type JavaArray, type Reference, type Value } from './heap/objects.ts';
import { wholeValue } from './heap/values.ts';
import type { Frame } from './interpreter/frame.ts';
import { formatReal } from './library/text/numbers.ts';
import type { Runtime } from './runtime.ts';

const LONGEST_STRING = 40;
const knownTypes = new WeakMap<Method, readonly (StackMapFrame | undefined)[]>();

/** A frame's local variables and operand stack, read with the types that the verifier has for them. */
export function cellsOf({ classes }: Runtime, frame: Frame): Record<'locals' | 'operands', Cell[]> {
  const { method, slots, top } = frame;
  const types = knownTypes.get(method) ?? slotTypesOf(method.owner.declaration, method.declaration, classes.hierarchy);
  knownTypes.set(method, types);
  const { locals = [], stack = [] } = types[frame.index] ?? {};
  const maxLocals = method.code?.maxLocals ?? 0;
  const cells = slots
    .slice(0, top)
    .map((_, slot) => cellOf((slot < maxLocals ? locals[slot] : stack[slot - maxLocals]) ?? 'top', slots, slot));
  for (let slot = 0; slot < method.argumentSlots; slot++) cells[slot] = { ...cells[slot], isArgument: true };
  return { locals: cells.slice(0, maxLocals), operands: cells.slice(maxLocals) };
}

export function describeInstruction(place: { code: Code; offset: number } | undefined): Instruction | undefined {
  const { offsets = [], instructions = [] } = place?.code ?? {};
  const index = offsets.indexOf(place?.offset ?? -1);
  const instruction = instructions[index];
  if (!instruction) return undefined;
  const { mnemonic } = instruction;
  const text = formatInstruction(instruction, (target) => `${offsets[target]}`).replace(/\n */g, ', ');
  const moves = /load|store|const|push|^ldc|^dup|^pop/.test(mnemonic) ? 'copy' : 'other';
  const effect = mnemonic.startsWith('invoke') ? 'call' : mnemonic.endsWith('return') ? 'return' : moves;
  const pops = /^(pop|.store|.return)/.test(mnemonic);
  return { text, size: offsets[index + 1] - offsets[index], effect, reads: [], writes: [], pops };
}

function cellOf(slotType: SlotType, slots: readonly Value[], slot: number): Cell {
  if (slotType === 'top' || slotType === 'half') return { bits: 32, value: 0n, text: '' };
  const type = describeSlotType(slotType);
  const value = wholeValue(slotType, slots, slot);
  if (typeof value === 'object') return { type, bits: 32, value: value ? 1n : 0n, text: describeObject(value) };
  const bits = slotType === 'J' || slotType === 'D' ? 64 : 32;
  if (slotType !== 'F' && slotType !== 'D')
    return { type, bits, value: BigInt.asUintN(bits, BigInt(value)), text: `${value}` };
  const pattern = bitsOfReal(slotType, slots[slot] as number).getBigUint64(0) >> BigInt(64 - bits);
  return { type, bits, value: pattern, text: formatReal(Number(value), slotType) };
}

function describeObject(object: Reference): string {
  if (!object) return 'null';
  if (!(object instanceof Instance))
    return describeSlotType(object.type.name).replace('[', `[${(object as JavaArray).length}`);
  const { state, type } = object;
  if (type.name !== 'java/lang/String' || typeof state !== 'string') return type.javaName;
  return JSON.stringify(state.length > LONGEST_STRING ? `${state.slice(0, LONGEST_STRING)}…` : state);
}
