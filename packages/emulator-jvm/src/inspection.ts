import {
  ACCESS,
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
import { Instance, type JavaArray, type Reference } from './heap/objects.ts';
import { exactValue, loadElement, type WholeValue } from './heap/values.ts';
import type { Frame } from './interpreter/frame.ts';
import { formatReal } from './library/text/numbers.ts';
import type { Runtime } from './runtime.ts';

const LONGEST_STRING = 40;
const EMPTY: Cell = { bits: 32, value: 0n, text: '' };
const knownTypes = new WeakMap<Method, readonly (StackMapFrame | undefined)[]>();

/** A frame's local variables and operand stack, read with the types that the verifier has for them. */
export function cellsOf({ classes }: Runtime, frame: Frame): Record<'locals' | 'operands', Cell[]> {
  const { method, slots, top } = frame;
  const types = knownTypes.get(method) ?? slotTypesOf(method.owner.declaration, method.declaration, classes.hierarchy);
  knownTypes.set(method, types);
  const { locals = [], stack = [] } = types[frame.index] ?? {};
  const maxLocals = method.code?.maxLocals ?? 0;
  const inScope = method.code?.variables.filter(({ start, end }) => frame.index >= start && frame.index < end) ?? [];
  const cells = slots.slice(0, top).map((_, slot) => {
    const type = (slot < maxLocals ? locals[slot] : stack[slot - maxLocals]) ?? 'top';
    if (type === 'top' || type === 'half') return EMPTY;
    const { name, descriptor = type } = inScope.find((variable) => variable.slot === slot) ?? {};
    return cellOf(descriptor, exactValue(type, slots, slot), name);
  });
  for (let slot = 0; slot < method.argumentSlots; slot++) cells[slot] = { ...cells[slot], isArgument: true };
  return { locals: cells.slice(0, maxLocals), operands: cells.slice(maxLocals) };
}

export function describeInstruction(
  place: { code: Code; offset: number; file?: string } | undefined,
): Instruction | undefined {
  const { offsets = [], instructions = [], lines = [] } = place?.code ?? {};
  const index = offsets.indexOf(place?.offset ?? -1);
  const instruction = instructions[index];
  if (!instruction) return undefined;
  const { mnemonic } = instruction;
  const text = formatInstruction(instruction, (target) => `${offsets[target]}`).replace(/\n */g, ', ');
  const moves = /load|store|const|push|^ldc|^dup|^pop/.test(mnemonic) ? 'copy' : 'other';
  const effect = mnemonic.startsWith('invoke') ? 'call' : mnemonic.endsWith('return') ? 'return' : moves;
  const pops = /^(pop|.store|.return)/.test(mnemonic);
  const line = lines.toSorted((a, b) => a.start - b.start).findLast(({ start }) => start <= index)?.line;
  const position = line && place?.file ? { file: place.file, line, column: 1 } : undefined;
  return { text, size: offsets[index + 1] - offsets[index], effect, reads: [], writes: [], pops, position };
}

function cellOf(descriptor: SlotType, value: WholeValue, name?: string): Cell {
  const declared = { name, type: describeSlotType(descriptor) };
  const bits = descriptor === 'J' || descriptor === 'D' ? 64 : 32;
  if (descriptor === 'F' || descriptor === 'D') {
    const pattern = bitsOfReal(descriptor, value as number).getBigUint64(0) >> BigInt(64 - bits);
    return { ...declared, bits, value: pattern, text: formatReal(Number(value), descriptor) };
  }
  if (typeof value === 'object')
    return { ...declared, bits, value: value ? 1n : 0n, text: describeObject(value), parts: partsOf(value) };
  const character = descriptor === 'C' && `'${JSON.stringify(String.fromCharCode(Number(value))).slice(1, -1)}'`;
  const text = character || `${descriptor === 'Z' ? value !== 0 : value}`;
  return { ...declared, bits, value: BigInt.asUintN(bits, BigInt(value)), text };
}

/** An array's elements, or the fields that the program's own classes declare. */
function partsOf(object: Reference): Cell['parts'] {
  if (!object) return undefined;
  if (!(object instanceof Instance)) {
    const [array, element] = [object as JavaArray, object.type.name.slice(1)];
    return (most) =>
      Array.from({ length: Math.min(most, array.length) }, (_, index) => cellOf(element, loadElement(array, index)));
  }
  const fields = [...object.type.supertypes]
    .flatMap(({ declaration, fields: declared }) => (declaration.isLibrary ? [] : declared))
    .filter(({ access }) => !(access & ACCESS.static));
  if (fields.length === 0) return undefined;
  return () =>
    fields.map(({ name, descriptor, slot }) => cellOf(descriptor, exactValue(descriptor, object.fields, slot), name));
}

function describeObject(object: Reference): string {
  if (!object) return 'null';
  if (!(object instanceof Instance))
    return describeSlotType(object.type.name).replace('[', `[${(object as JavaArray).length}`);
  const { state, type } = object;
  if (/^java\/lang\/(Byte|Short|Integer|Long|Float|Double)$/.test(type.name)) return `${type.javaName} ${state}`;
  if (type.name !== 'java/lang/String' || typeof state !== 'string') return type.javaName;
  return JSON.stringify(state.length > LONGEST_STRING ? `${state.slice(0, LONGEST_STRING)}…` : state);
}
