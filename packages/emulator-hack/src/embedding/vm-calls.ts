// The VM's calling convention, from outside. A value wider than a word is passed as several, least significant first,
// and a result's further words are left from `temp 1` on, as Callframe's backend has it.
import { Address } from '@callframe/isa-hack';
import type { Argument, GuestValue, ValueType } from '@callframe/machine';
import { Cell, type State } from '../state.ts';
import { FRAME_SIZE } from '../vm/virtual-machine.ts';

const { sp: SP, lcl: LCL, arg: ARG, that: THAT } = Address;
const FURTHER_RESULTS = Address.temp + 1;

function wordCount(type: ValueType): number {
  if (type === 'pointer' || type === 'string') return 1;
  if (!/^([iu](8|16|32|64)|f32|f64)$/.test(type)) throw new RangeError(`no type is named '${type}'`);
  return Math.ceil(Number(type.slice(1)) / 16);
}

export function wordsOf(value: unknown, type: ValueType): number[] {
  if (typeof value === 'string' || (typeof value === 'object' && value !== null))
    throw new RangeError(`expected a number for ${type}`);
  if (type === 'f32' || type === 'f64')
    return [...new Int16Array((type === 'f32' ? Float32Array : Float64Array).of(Number(value)).buffer)];
  return [...new Int16Array(BigInt64Array.of(BigInt((value ?? 0) as number)).buffer, 0, wordCount(type))];
}

function valueIn(words: ArrayLike<number>, type: ValueType, ram: Int16Array): GuestValue {
  const padded = new Int16Array(4);
  padded.set(words);
  if (type === 'f32' || type === 'f64') return new (type === 'f32' ? Float32Array : Float64Array)(padded.buffer)[0];
  const width = type === 'pointer' || type === 'string' ? 16 : Number(type.slice(1));
  const integer = BigInt[type[0] === 'i' ? 'asIntN' : 'asUintN'](width, new BigInt64Array(padded.buffer)[0]);
  if (type !== 'string') return width === 64 ? integer : Number(integer);
  const text = ram.subarray(Number(integer));
  return integer === 0n ? null : new TextDecoder().decode(Uint8Array.from(text.subarray(0, text.indexOf(0))));
}

/** The units of an argument that is passed by a pointer: a word for each byte of a string or byte array. */
export function unitsOf(value: Argument): Uint8Array | Uint16Array | undefined {
  if (typeof value === 'string') return new TextEncoder().encode(`${value}\0`);
  if (!ArrayBuffer.isView(value)) return undefined;
  const { buffer, byteOffset, byteLength } = value;
  const isWide = 'BYTES_PER_ELEMENT' in value && value.BYTES_PER_ELEMENT !== 1;
  return isWide ? new Uint16Array(buffer, byteOffset, byteLength / 2) : new Uint8Array(buffer, byteOffset, byteLength);
}

/** Pushes words on the VM's stack, and gives their address. */
export function push({ ram }: State, words: ArrayLike<number>): number {
  const start = ram[SP];
  if (start < Address.stack || start + words.length > Address.heap)
    throw new RangeError("the arguments do not fit on the VM's stack");
  ram.set(words, start);
  ram[SP] += words.length;
  return start;
}

/** Does what `call` does, after pushing the arguments. */
export function enter(state: State, entry: number, words: readonly number[], returnAddress: number): void {
  const { ram, registers } = state;
  ram[ARG] = push(state, [...words, returnAddress, ...ram.subarray(LCL, THAT + 1)]);
  ram[LCL] = ram[SP];
  state.pushCall(returnAddress);
  registers[Cell.ProgramCounter] = entry;
}

/** Reads a function's arguments, at its first command. */
export function argumentsOf({ ram }: State, types: readonly ValueType[]): GuestValue[] {
  let next = ram[ARG];
  return types.map((type) => {
    next += wordCount(type);
    return valueIn(ram.subarray(next - wordCount(type), next), type, ram);
  });
}

/** Reads a function's result, just after it has returned. */
export function resultOf({ ram }: State, type: ValueType): GuestValue {
  return valueIn(
    [ram[ram[SP] - 1], ...ram.subarray(FURTHER_RESULTS, FURTHER_RESULTS + wordCount(type) - 1)],
    type,
    ram,
  );
}

/** Does what `return` does with a result, and gives the return address. */
export function leave(state: State, [first, ...further]: readonly number[]): number {
  const { ram } = state;
  const [returnAddress, ...saved] = ram.subarray(ram[LCL] - FRAME_SIZE, ram[LCL]);
  ram[ram[ARG]] = first;
  ram.set(further, FURTHER_RESULTS);
  ram[SP] = ram[ARG] + 1;
  ram.set(saved, LCL);
  state.popCall();
  return returnAddress & 0xffff;
}
