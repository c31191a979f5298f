/*
 * Calls between JavaScript and a static method. The method's descriptor gives the types. A signature is needed only to
 * say that an int is unsigned or points to text.
 */
import { javaName, slotsOf } from '@callframe/isa-jvm';
import {
  type Argument,
  CallError,
  type CallOptions,
  type GuestValue,
  type Signature,
  type Unhook,
  type ValueType,
} from '@callframe/machine';
import { NARROWINGS } from '../arithmetic/computations.ts';
import type { Method } from '../classes/method.ts';
import type { Engine } from '../engine.ts';
import type { Instance, Value } from '../heap/objects.ts';
import { slotsFor, wholeValue } from '../heap/values.ts';
import type { Frame } from '../interpreter/frame.ts';
import { Returned } from '../interpreter/requests.ts';
import type { Runtime } from '../runtime.ts';
import type { FlatMemory } from './flat-memory.ts';
import type { Hooks } from './hooks.ts';

const STRING = 'Ljava/lang/String;';
const STACK_ALIGNMENT = 16;

function cannotCarry(descriptor: string): RangeError {
  return new RangeError(`this value cannot pass between JavaScript and Java's ${javaName(descriptor)}`);
}

function toSlots({ heap }: Runtime, descriptor: string, value: unknown): Value[] {
  if (descriptor === STRING && typeof value === 'string') return [heap.string(value)];
  if (descriptor.length > 1 && value === null) return [null];
  if (descriptor.length > 1 || typeof value === 'string' || (typeof value === 'object' && value))
    throw cannotCarry(descriptor);
  const number = (value ?? 0) as number | bigint | boolean;
  if (descriptor === 'J') return slotsFor(descriptor, BigInt(number));
  if (descriptor === 'D' || descriptor === 'F')
    return slotsFor(descriptor, descriptor === 'F' ? Math.fround(Number(number)) : Number(number));
  const int = typeof number === 'bigint' ? Number(BigInt.asIntN(32, number)) : Number(number) | 0;
  return [NARROWINGS[descriptor]?.(int) ?? int];
}

function fromSlots(
  memory: FlatMemory,
  descriptor: string,
  slots: readonly Value[],
  slot: number,
  type?: ValueType,
): GuestValue {
  const value = wholeValue(descriptor, slots, slot);
  if (typeof value === 'object') {
    if (value && descriptor !== STRING) throw cannotCarry(descriptor);
    return value && (value as Instance<string>).state;
  }
  if (type === 'string') return value === 0 ? null : memory.text(Number(value));
  if (type?.[0] !== 'u') return value;
  const unsigned = BigInt.asUintN(Number(type.slice(1)), BigInt(value));
  return type === 'u64' ? unsigned : Number(unsigned);
}

/** Runs a method on top of the current frames, and afterwards removes any frames that it left. */
function runNested(
  engine: Engine,
  { stack }: Runtime,
  method: Method,
  slots: Value[],
  budget: number,
): readonly Value[] {
  const height = stack.frames.length;
  const lastStep = engine.steps + budget;
  try {
    stack.push(method, slots, 'embedder');
    stack.initialize(method.owner);
    for (;;) {
      const stop = engine.run(lastStep - engine.steps);
      if (stop.kind === 'fault') throw new CallError(`${method} faulted: ${stop.fault.message}`, stop.fault);
      if (stop.kind !== 'breakpoint') throw new CallError(`${method} did not return: ${stop.kind}`);
    }
  } catch (thrown) {
    if (thrown instanceof Returned) return thrown.slots;
    throw thrown;
  } finally {
    while (stack.frames.length > height) stack.pop();
  }
}

export function callMethod(
  engine: Engine,
  runtime: Runtime,
  memory: FlatMemory,
  method: Method,
  values: readonly Argument[],
  { result, budget = Number.POSITIVE_INFINITY }: CallOptions,
): GuestValue | undefined {
  const { parameters } = method.type;
  if (values.length !== parameters.length)
    throw new RangeError(`${method} takes ${parameters.length} arguments, not ${values.length}`);
  const restoreStack = memory.saveStack();
  try {
    const copies: [address: number, bytes: Uint8Array][] = [];
    const slots = values.flatMap((value, index) => {
      const isCopied = parameters[index] === 'I' && (typeof value === 'string' || ArrayBuffer.isView(value));
      if (!isCopied) return toSlots(runtime, parameters[index], value);
      const bytes =
        typeof value === 'string'
          ? new TextEncoder().encode(`${value}\0`)
          : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      const address = memory.moveStack(-Math.ceil(bytes.length / STACK_ALIGNMENT) * STACK_ALIGNMENT);
      memory.require(address, bytes.length).set(bytes);
      copies.push([address, bytes]);
      return [address];
    });
    const returned = runNested(engine, runtime, method, slots, budget);
    for (const [address, bytes] of copies) bytes.set(memory.require(address, bytes.length));
    return method.type.result === 'V' || result === 'void'
      ? undefined
      : fromSlots(memory, method.type.result, returned, 0, result);
  } finally {
    restoreStack();
  }
}

export function hookMethod(
  hooks: Hooks,
  runtime: Runtime,
  memory: FlatMemory,
  method: Method,
  hook: (...values: never[]) => unknown,
  signature: Signature,
): Unhook {
  const { parameters, result } = method.type;
  // The frames whose entry has been reported, since a loop that leads back to the first instruction is no new call.
  const entered = new WeakSet<Frame>();
  const onEntry = (frame: Frame): void => {
    if (entered.has(frame)) return;
    entered.add(frame);
    let next = 0;
    const values = parameters.map((descriptor, index) => {
      const slot = next;
      next += slotsOf(descriptor);
      const isOpaque = descriptor.length > 1 && descriptor !== STRING;
      return isOpaque ? undefined : fromSlots(memory, descriptor, frame.slots, slot, signature.parameters?.[index]);
    });
    const answer = hook(...(values as never[]));
    if (answer === undefined) return;
    const [first = 0, second = 0] = result === 'V' ? [] : toSlots(runtime, result, answer);
    runtime.stack.leave(first, second);
  };
  return hooks.onInstructions(onEntry, { start: method.address, end: method.address + 1 });
}
